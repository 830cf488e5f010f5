package view

import (
	"slices"
	"strconv"
	"strings"

	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/session"
	"clonedrive/bot/words"
)

// A Verb starts the id of a button, menu or form, and fields follow it after
// colons. A message keeps its ids across an upgrade, so a verb may go, but may not change its meaning.
// A verb that only one feature writes is declared there.
type Verb string

// The verbs of a day's posts, whose field is a source.
const (
	Play     Verb = "play"
	Describe Verb = "describe"
	Review   Verb = "review"
	Crowd    Verb = "crowd"   // Crowd shows how everyone played.
	Details  Verb = "details" // Details has the whole recap.
	Sabotage Verb = "sabotage"
	Share    Verb = "share"
	Nudge    Verb = "nudge"
	Lounge   Verb = "lounge" // Lounge leads to the private thread of those at par.
)

// The verbs of a board, whose fields are its owner, source, state and hints.
const (
	Carry        Verb = "carry" // Carry goes the way that the leader is going.
	Turn         Verb = "turn"  // Turn goes the other way.
	Build        Verb = "build" // Build is only on boards from earlier versions.
	More         Verb = "more"
	Again        Verb = "again" // Again shows the end of a run, to be changed.
	TurnAt       Verb = "turn@"
	BuildAt      Verb = "build@"
	Undo         Verb = "undo"
	Reset        Verb = "reset"
	Type         Verb = "type"
	Hint         Verb = "hint"
	BuyHint      Verb = "buy"   // BuyHint also carries the points that its price was worked out from.
	Return       Verb = "board" // Return shows the board as it is.
	Submit       Verb = "submit"
	SubmitUnsent Verb = "unsent" // SubmitUnsent sends the player's fastest win on any board of the drive.
	Watch        Verb = "watch"
	ReviewBoard  Verb = "learn"
	AsText       Verb = "text"
	AsPicture    Verb = "picture"
)

// The verbs of a proposal's card, whose fields are its number and revision.
const (
	Playtest Verb = "test"
	VoteUp   Verb = "up"
	VoteDown Verb = "down"
	Revise   Verb = "revise"
	Withdraw Verb = "withdraw"
	Promote  Verb = "promote"
	Decline  Verb = "decline"
	OwnMap   Verb = "map"
)

// The verbs of the ladder and of duels.
const (
	Climb       Verb = "ladder"
	GiveUp      Verb = "giveup"  // Its field is the source.
	BeginDuel   Verb = "duel"    // Its field is the duel.
	DeclineDuel Verb = "no-duel" // Its field is the duel.
	Rematch     Verb = "rematch" // Its fields are both players and the level.
)

// The verbs that have no field.
const (
	HowToPlay  Verb = "help"
	Today      Verb = "today"
	PickLesson Verb = "lesson" // PickLesson is a menu, whose values are sources.
	RemindMe   Verb = "remind"
	MyData     Verb = "mydata"
	LeaveTable Verb = "leave"
)

// StopReminders is on a direct message, and its field is the server.
const StopReminders Verb = "stop"

// Cancel is the other answer to [Confirm].
const Cancel Verb = "cancel"

// ID writes the id of a control.
func (v Verb) ID(fields ...string) string {
	return strings.Join(append([]string{string(v)}, fields...), ":")
}

// Button returns a button that sends the verb and its fields.
func (v Verb) Button(label string, style discord.ButtonStyle, fields ...string) discord.Button {
	return discord.Button{ID: v.ID(fields...), Label: label, Style: style}
}

// WithIcon puts an emoji on a button.
func WithIcon(icon string, b discord.Button) discord.Button {
	b.Icon = icon
	return b
}

// Row puts buttons side by side.
func Row(buttons ...discord.Button) discord.Row { return discord.Row{Buttons: buttons} }

// With puts a row of buttons under a reply.
func With(reply discord.Reply, buttons ...discord.Button) discord.Reply {
	reply.Rows = append(reply.Rows, Row(buttons...))
	return reply
}

// Confirm asks before a step that cannot be taken back.
func Confirm(l *words.Language, question string, yes ...discord.Button) discord.Reply {
	return With(Private(question), append(yes, Cancel.Button(l.Say("confirm.cancel"), discord.Secondary))...)
}

// Number writes a field in few characters.
func Number[N ~int | ~int32 | ~uint8 | ~uint32 | ~uint64](n N) string {
	return strconv.FormatUint(uint64(n), 36)
}

// Fields are those of a control that was used. They come from a member, and may be anything.
type Fields []string

// ParseID reads what [Verb.ID] wrote.
func ParseID(id string) (Verb, Fields) {
	parts := strings.Split(id, ":")
	return Verb(parts[0]), parts[1:]
}

// Text returns a field, or "" if there is no such field.
func (f Fields) Text(i int) string {
	if i >= len(f) {
		return ""
	}
	return f[i]
}

// Number reads a field that [Number] wrote. Anything else is 0.
func (f Fields) Number(i int) uint64 {
	n, err := strconv.ParseUint(f.Text(i), 36, 64)
	if err != nil {
		return 0
	}
	return n
}

// Count is [Fields.Number] for a small number.
func (f Fields) Count(i int) int { return int(min(f.Number(i), 1<<30)) }

// Source reads a field that [SourceField] wrote.
func (f Fields) Source(i int) (session.Source, bool) { return session.ParseSource(f.Text(i)) }

// Pager returns the buttons to the pages before and after one, whose number follows their other fields.
func Pager(back, on string, page, pages int, v Verb, fields ...string) []discord.Button {
	turn := func(label string, wanted int) discord.Button {
		to := min(max(wanted, 0), pages-1)
		button := v.Button(label, discord.Secondary, append(slices.Clip(fields), Number(to))...)
		button.Disabled = to != wanted
		return button
	}
	return []discord.Button{turn(back, page-1), turn(on, page+1)}
}
