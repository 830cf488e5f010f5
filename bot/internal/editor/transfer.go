package editor

import (
	"cmp"
	"errors"
	"strings"
	"unicode"

	"clonedrive/puzzles"
)

// These turn a file that the browser has into a draft, and a draft into a file for it to keep.

func read(c *call) (a answer, err error) {
	err = c.desk.work(c, nil, func() error {
		d, err := draftOf(c.FileName, c.File)
		a.Draft = &d
		return err
	})
	if _, refused := errors.AsType[puzzles.Problems](err); refused {
		return c.tell(append([]string{c.Say("editor.unreadable")}, firstFew(strings.Split(err.Error(), "\n"))...)...), nil
	}
	return a, err
}

func write(c *call) (a answer, err error) {
	words := strings.FieldsFunc(c.Draft.Set["name"], func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Mark, unicode.Number) })
	name := cmp.Or(strings.Join(words, "-"), "set") + ".toml"
	err = c.desk.work(c, nil, func() error {
		a.File = &writtenFile{name, string(c.Draft.file(name))}
		return nil
	})
	return a, err
}
