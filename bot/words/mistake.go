package words

import "clonedrive/engine"

// Mistake says in one line why typed moves cannot be read, and in a second shows a form that works.
// The caller quotes the text at fault, as suits the place where it is shown.
func (l *Language) Mistake(bad *engine.MoveError, quoted string) string {
	kind, args := bad.Kind()
	return l.Say("moves."+kind, append([]any{"Text", quoted}, args...)...)
}
