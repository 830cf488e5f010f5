package chat

import (
	"fmt"
	"strconv"
	"strings"

	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/engine"
	"clonedrive/storage"
)

// A verb starts the id of a button, menu or form, and fields follow it after
// colons. Old messages keep their ids for ever, so no verb may change its meaning.
type verb string

// The verbs of a day's posts, whose field is a source.
const (
	verbPlay     verb = "play"
	verbDescribe verb = "describe"
	verbReview   verb = "review"
	verbShare    verb = "share"
)

// The verbs of a board, whose fields are its owner, source, state and hints.
const (
	verbCarry   verb = "carry"
	verbTurn    verb = "turn"
	verbBuild   verb = "build"
	verbTurnAt  verb = "turn@"
	verbBuildAt verb = "build@"
	verbUndo    verb = "undo"
	verbReset   verb = "reset"
	verbType    verb = "type"
	verbTyped   verb = "typed"
	verbHint    verb = "hint"
	verbSubmit  verb = "submit"
	verbWatch   verb = "watch"
	verbLearn   verb = "learn"
)

// The verbs of a proposal's card, whose fields are its number and revision.
const (
	verbTest     verb = "test"
	verbUp       verb = "up"
	verbDown     verb = "down"
	verbRevise   verb = "revise"
	verbWithdraw verb = "withdraw"
	verbPromote  verb = "promote"
	verbDecline  verb = "decline"
)

// The other verbs, with their fields.
const (
	verbNext    verb = "next"    // source
	verbDeal    verb = "deal"    // level
	verbPage    verb = "page"    // owner, span, number, page
	verbForget  verb = "forget"  // owner
	verbPeek    verb = "peek"    // day
	verbDraft   verb = "draft"   // proposal, or 0 for a new one
	verbRedraft verb = "redraft" // the same

	verbToday    verb = "today"
	verbUnremind verb = "unremind"
	verbCancel   verb = "cancel"
	verbCard     verb = "card"
	verbExport   verb = "export"
)

func controls() map[verb]route {
	return map[verb]route{
		verbPlay:     {handle: (*Chat).play},
		verbToday:    {handle: (*Chat).puzzle},
		verbNext:     {handle: inPlace((*Chat).play)},
		verbDeal:     {handle: inPlace((*Chat).deal)},
		verbDescribe: {handle: (*Chat).describe},
		verbReview:   {handle: (*Chat).reviewDay},
		verbShare:    {handle: (*Chat).share},

		verbCarry:   {handle: deciding(carryOn)},
		verbTurn:    {handle: deciding(acting(engine.Block))},
		verbTurnAt:  {handle: deciding(acting(engine.Block))},
		verbBuild:   {handle: deciding(acting(engine.Elevator))},
		verbBuildAt: {handle: deciding(acting(engine.Elevator))},
		verbUndo:    {handle: deciding(undo)},
		verbReset:   {handle: deciding(reset)},
		verbType:    {handle: seated((*Chat).askMoves)},
		verbTyped:   {handle: inPlace(seated((*Chat).preview))},
		verbHint:    {handle: inPlace(seated((*Chat).hint))},
		verbSubmit:  {handle: inPlace(seated((*Chat).submitBoard))},
		verbWatch:   {handle: seated((*Chat).watch)},
		verbLearn:   {handle: seated((*Chat).reviewBoard)},

		verbPage:     {handle: (*Chat).turnPage},
		verbUnremind: {handle: inPlace((*Chat).unremind)},
		verbForget:   {handle: inPlace((*Chat).forget)},
		verbCancel:   {handle: inPlace((*Chat).cancel)},
		verbPeek:     {handle: inPlace((*Chat).peek), admin: true},
		verbExport:   {handle: inPlace((*Chat).exportGame), admin: true},

		verbDraft:    {handle: (*Chat).sendDraft},
		verbRedraft:  {handle: (*Chat).redraft},
		verbCard:     {handle: (*Chat).showCard},
		verbTest:     {handle: (*Chat).playtest},
		verbUp:       {handle: voting(+1)},
		verbDown:     {handle: voting(-1)},
		verbRevise:   {handle: (*Chat).revise},
		verbWithdraw: {handle: (*Chat).withdraw},
		verbPromote:  {handle: ruling(storage.Promoted), admin: true},
		verbDecline:  {handle: ruling(storage.Declined), admin: true},
	}
}

// id writes the id of a control.
func (v verb) id(fields ...string) string {
	return strings.Join(append([]string{string(v)}, fields...), ":")
}

func (v verb) button(label string, style discord.ButtonStyle, fields ...string) discord.Button {
	return discord.Button{ID: v.id(fields...), Label: label, Style: style}
}

func row(buttons ...discord.Button) discord.Row { return discord.Row{Buttons: buttons} }

const errStale = league.Refusal("That is no longer part of the game. `/help` lists what is.")

// number writes a field in few characters.
func number[N ~int | ~int32 | ~uint8 | ~uint32 | ~uint64](n N) string {
	return strconv.FormatUint(uint64(n), 36)
}

// field returns a field of the control's id, or "" if it has no such field.
func (r request) field(i int) string {
	if i >= len(r.fields) {
		return ""
	}
	return r.fields[i]
}

// number reads a field that [number] wrote. Anything else is 0.
func (r request) number(i int) uint64 {
	n, err := strconv.ParseUint(r.field(i), 36, 64)
	if err != nil {
		return 0
	}
	return n
}

// small is [request.number] for a count.
func (r request) small(i int) int { return int(min(r.number(i), 1<<30)) }

// owned reports whether the control's first field names the player who used it.
func (r request) owned() bool { return r.number(0) == uint64(r.caller.Player) }

func sourceField(s league.Source) string {
	return fmt.Sprintf("%c%d", s.Origin, s.Number) + when(s.Revision > 0, fmt.Sprint(".", s.Revision))
}

// source reads a field that [sourceField] wrote.
func (r request) source(i int) (league.Source, error) {
	field := r.field(i)
	if field == "" {
		return league.Source{}, errStale
	}
	s := league.Source{Origin: league.Origin(field[0])}
	n, revision, _ := strings.Cut(field[1:], ".")
	s.Number, _ = strconv.ParseUint(n, 10, 64)
	s.Revision, _ = strconv.Atoi(revision)
	if s.Number == 0 || sourceField(s) != field {
		return s, errStale
	}
	return s, nil
}
