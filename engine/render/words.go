package render

import (
	"cmp"
	"fmt"
)

// Words puts what this package says into the caller's language. It gets the key
// of a sentence, and its arguments as names and values in turn. Where it returns
// "", or is nil, the sentence is in English.
type Words func(key string, args ...any) string

func (w Words) say(english, key string, args ...any) string {
	if w == nil {
		return english
	}
	return cmp.Or(w(key, args...), english)
}

// counted words a number of things as "no clones", "1 clone" or "2 clones".
func counted(n int, thing string) string {
	switch n {
	case 0:
		return "no " + thing + "s"
	case 1:
		return "1 " + thing
	}
	return fmt.Sprintf("%d %ss", n, thing)
}
