// Package textfile reads text files as people save them: in the encodings of
// common editors, pasted from a chat, or with a word processor's quotes. Set
// files and the config file share it.
//
// Its messages never quote the file, which may hold a secret.
package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	utf16 "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// A Line is one line of a file, without the spaces and invisible marks at its ends.
type Line struct {
	Number int // from 1, as an editor shows it
	Text   string
}

const saveAsText = "save it as plain text in UTF-8"

// Lines decodes data and returns the lines that hold anything but a code fence.
// It refuses data that is not text, naming what it is where it can.
func Lines(data []byte) ([]Line, error) {
	if what := otherFormat(data); what != "" {
		return nil, errors.New("the file is " + what)
	}
	text, err := narrow(data)
	if err != nil {
		return nil, err
	}
	const endOfFile = "\x1a" // DOS tools append it
	text = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\u2028", "\n", "\u2029", "\n").
		Replace(strings.TrimSuffix(text, endOfFile))
	var lines []Line
	for i, raw := range strings.Split(text, "\n") {
		line, ok := asUTF8(raw)
		if !ok {
			return nil, fmt.Errorf("line %d is not in UTF-8, UTF-16 or Windows-1252; %s", i+1, saveAsText)
		}
		if line = trim(line); line != "" && !fence.MatchString(line) {
			lines = append(lines, Line{i + 1, line})
		}
	}
	return withoutJoinedFence(lines), nil
}

func otherFormat(data []byte) string {
	const (
		picture  = "a picture, not text; send the text itself in a plain text file"
		archive  = "an archive, not text; unpack it and use the text file inside"
		document = ", not plain text; " + saveAsText
	)
	for _, f := range []struct {
		at          int
		magic, what string
	}{
		{0, "\x89PNG", picture},
		{0, "\xff\xd8\xff", picture},
		{0, "GIF87a", picture},
		{0, "GIF89a", picture},
		{8, "WEBPVP8", picture},
		{4, "ftyphei", picture},
		{0, "PK\x03\x04", "a zip archive or an office document, not text; unpack it, or " + saveAsText},
		{0, "\x1f\x8b", archive},
		{0, "7z\xbc\xaf", archive},
		{0, "Rar!\x1a", archive},
		{257, "ustar\x00", archive},
		{257, "ustar  \x00", archive},
		{0, "%PDF-", "a PDF" + document},
		{0, `{\rtf`, "rich text (RTF)" + document},
		{0, "\xd0\xcf\x11\xe0", "an office document" + document},
		{0, "<!DOCTYPE", "a web page" + document},
		{0, "<!doctype", "a web page" + document},
	} {
		if len(data) > f.at && bytes.HasPrefix(data[f.at:], []byte(f.magic)) {
			return f.what
		}
	}
	return ""
}

// narrow turns UTF-16 and UTF-32 into UTF-8, and leaves other text as it is.
func narrow(data []byte) (string, error) {
	if wide := wideEncoding(data); wide != nil {
		var err error
		if data, err = wide.NewDecoder().Bytes(data); err != nil || bytes.ContainsRune(data, utf8.RuneError) {
			return "", errors.New("the file is damaged UTF-16 or UTF-32, or not text at all; " + saveAsText)
		}
	}
	if bytes.ContainsAny(data, "\x00\x01\x02\x03\x04\x05\x06") {
		return "", errors.New("the file holds binary data, not text; " + saveAsText)
	}
	return string(data), nil
}

func wideEncoding(data []byte) encoding.Encoding {
	var zeros [2]int // at even and at odd offsets
	for i, b := range data {
		if b == 0 {
			zeros[i%2]++
		}
	}
	starts := func(mark string) bool { return bytes.HasPrefix(data, []byte(mark)) }
	switch {
	case starts("\xff\xfe\x00\x00"), starts("\x00\x00\xfe\xff"):
		return utf32.UTF32(utf32.BigEndian, utf32.UseBOM)
	case starts("\xff\xfe"), starts("\xfe\xff"), zeros[0] > len(data)/4:
		return utf16.UTF16(utf16.BigEndian, utf16.UseBOM)
	case zeros[1] > len(data)/4:
		return utf16.UTF16(utf16.LittleEndian, utf16.IgnoreBOM)
	}
	return nil
}

// otherCodePage matches what Windows-1252 makes of text in another code page:
// bytes that it does not define, or whole words of accented letters.
var otherCodePage = regexp.MustCompile(`[\x{80}-\x{9f}\x{fffd}]|[À-ÿ]{5}`)

// asUTF8 works on a line, since a file may have passed through two editors.
func asUTF8(line string) (string, bool) {
	if utf8.ValidString(line) {
		return line, true
	}
	line, err := charmap.Windows1252.NewDecoder().String(line)
	return line, err == nil && !otherCodePage.MatchString(line)
}

func blank(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) }

func trim(s string) string { return strings.TrimFunc(s, blank) }

// fence matches a line that only opens or closes a code block. The name of a
// language has a letter that no map row has.
var fence = regexp.MustCompile("^(?:```+|~~~+) ?(?i:[a-z]*[a-rt-wyz][a-z]*)?$")

// withoutJoinedFence removes a fence that shares the first or the last line, as chat allows.
func withoutJoinedFence(lines []Line) []Line {
	if len(lines) > 0 {
		first, last := &lines[0].Text, &lines[len(lines)-1].Text
		*first = trim(strings.TrimPrefix(*first, "```"))
		*last = trim(strings.TrimSuffix(*last, "```"))
	}
	return lines
}
