package chat

import (
	"testing"

	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/bot/internal/pool"
	"clonedrive/bot/internal/view"
	"clonedrive/bot/words"
	"clonedrive/storage"
)

func TestNoTwoFeaturesShareAName(t *testing.T) {
	nothing := func(Request) (discord.Reply, error) { return discord.Reply{}, nil }
	for name, feature := range map[string]func(*Router){
		"verb":    func(rt *Router) { rt.Control(view.Play, nothing) },
		"command": func(rt *Router) { rt.Commands(Command{Name: "help", Handle: nothing}) },
	} {
		New(Services{}, feature)
		func() {
			defer func() {
				if recover() == nil {
					t.Errorf("a %s was registered twice", name)
				}
			}()
			New(Services{}, feature, feature)
		}()
	}
}

func TestEveryExcuseAndDecisionHasItsWords(t *testing.T) {
	said := map[string]bool{}
	for _, excuse := range []discord.Excuse{discord.Failed, discord.Busy, discord.LateForm, discord.Answered, discord.NoUploads, discord.FilesLost} {
		said[New(Services{}).Excuse(&discord.Request{}, excuse)] = true
	}
	for _, decision := range []storage.Decision{storage.Withdrawn, storage.Declined, storage.Promoted} {
		said[Request{Words: words.English()}.Explain(league.Refuse("proposal_"+string(decision))).Content] = true
	}
	if len(said) != 9 {
		t.Errorf("got only the sentences %v", said)
	}
}

func TestAPictureIsLeftOutWhenThePoolIsBusy(t *testing.T) {
	r := Request{Services: &Services{Pool: pool.New(t.Context(), 1)}, Ctx: t.Context()}
	draw := func() discord.File { return discord.File{Name: "board.png"} }
	if Draw(r, draw) == nil {
		t.Error("an idle pool drew nothing")
	}
	err := r.Pool.Do(t.Context(), pool.Ticket{}, func(*pool.Turn) error {
		if Draw(r, draw) != nil {
			t.Error("a pool with no free bench drew")
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
