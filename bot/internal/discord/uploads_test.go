package discord

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"clonedrive/bot/internal/localdiscord"
)

var pictureBoard = Reply{
	Message: Message{Content: "picture", Files: []File{{Name: "board.png", Data: []byte("png")}}},
	Instead: &Message{Content: "text"},
	Update:  true,
}

func hasFiles(req localdiscord.Request) bool { return len(req.Files) > 0 }

func TestAReadyPictureGoesInTheCallback(t *testing.T) {
	t.Parallel()
	r := newRig(t, localdiscord.Options{})
	r.times.resendAfter = time.Hour
	r.serve(func(ctx context.Context, req *Request) Reply {
		if req.Kind == KindComponent {
			return pictureBoard
		}
		return servePanel(ctx, req)
	})
	opened := r.ada.Slash(r.general, "echo")
	tap := r.ada.Click(r.wantReply(opened, "panel").ID, "Update")
	files := r.wantReply(tap, "picture").Attachments
	if opened.Ack().Callback != localdiscord.CallbackMessage || tap.Ack().Callback != localdiscord.CallbackUpdate || len(files) != 1 || files[0].Filename != "board.png" {
		t.Errorf("got %+v, then %+v with %v", opened.Ack(), tap.Ack(), files)
	}
}

func TestAnUploadThatFailsGivesTheTextOnce(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		fault localdiscord.Fault
		want  string
	}{
		"too large":     {localdiscord.Fault{Status: 413, Code: 40005}, "(text)"},
		"filtered":      {localdiscord.Fault{Status: 400, Code: 20009}, "(text)"},
		"no permission": {localdiscord.Fault{Status: 403, Code: 50013}, "(text)"},
		"limited":       {localdiscord.Fault{Status: 403, Code: 400001}, "(text)"},
		"always 500":    {localdiscord.Fault{Status: 500}, "(text)"},
		"always cut":    {localdiscord.Fault{Cut: true}, "(text)"},
		"one 500":       {localdiscord.Fault{Status: 500, Times: 1}, "(picture)"},
		"answer lost":   {localdiscord.Fault{Lose: true, Times: 1}, "(picture)"},
	} {
		for _, from := range []origin{{"echo", KindCommand}, {"echo", KindComponent}} {
			for _, how := range []pace{prompt, slow} {
				t.Run(fmt.Sprint(name, from, how), func(t *testing.T) {
					t.Parallel()
					r := play(t, from, how, pictureBoard, func(r *rig) {
						fault := c.fault
						fault.Match = hasFiles
						r.discord.Inject(fault)
					})
					r.wantFinalView(c.want)
					must(t, r.Rival())
				})
			}
		}
	}
}

func TestAStalledPictureTakesTheLatePath(t *testing.T) {
	t.Parallel()
	play(t, origin{"echo", KindComponent}, prompt, pictureBoard, func(r *rig) {
		r.discord.Inject(localdiscord.Fault{Path: "/callback", Match: hasFiles, Stall: localdiscord.Forever})
	}).wantFinalView("(picture)")
}

func TestANewMessageWhoseAnswerIsLostComesOnce(t *testing.T) {
	t.Parallel()
	play(t, origin{"echo", KindComponent}, prompt, Reply{Message: pictureBoard.Message}, func(r *rig) {
		r.discord.Inject(localdiscord.Fault{Lose: true, Times: 1})
	}).wantFinalView("(panel) (picture)")
}

func TestLimitedUploadsAreRememberedForAWhile(t *testing.T) {
	t.Parallel()
	r := newRig(t, localdiscord.Options{})
	r.times.resendAfter = time.Hour
	r.serve(func(context.Context, *Request) Reply { return pictureBoard })
	r.guild.LimitUploads(true)
	uploads := r.discord.Inject(localdiscord.Fault{Match: hasFiles})
	for range 3 {
		r.wantReply(r.say(r.ada, "board"), "text")
	}
	guild := GuildID(r.guild.ID)
	if _, err := r.PostIn(t.Context(), guild, r.channel(), pictureBoard.Message, ""); !errors.Is(err, ErrNoUploads) || uploads.Hits() != 1 {
		t.Errorf("a post gave %v, after %d uploads", err, uploads.Hits())
	}
	other := r.discord.AddGuild("Others")
	r.wantReply(other.AddMember("Bo").Slash(other.AddChannel("general"), "echo"), "picture")

	r.guild.LimitUploads(false)
	r.uploads.mu.Lock()
	r.uploads.until[guild] = r.uploads.until[guild].Add(-time.Hour)
	r.uploads.mu.Unlock()
	r.wantReply(r.say(r.ada, "board"), "picture")
	if strings.Contains(r.logged.String(), "could not") {
		t.Error(r.logged)
	}
}
