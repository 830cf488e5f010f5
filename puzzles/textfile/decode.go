package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gabriel-vasile/mimetype"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	utf16 "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/transform"
)

const saveAsText = "save it as plain text in UTF-8"

// otherFormats has advice on the files that people send in place of text.
var otherFormats = []struct {
	types  []string
	starts string // where the library also takes text that only mentions the format
	what   string
}{
	{[]string{"image/png", "image/jpeg", "image/gif", "image/webp", "image/heic"}, "", "a picture, not text; send the text itself in a plain text file"},
	{[]string{"application/zip"}, "", "a zip archive or an office document, not text; unpack it, or " + saveAsText},
	{[]string{"application/gzip", "application/x-7z-compressed", "application/vnd.rar", "application/x-tar"}, "", "an archive, not text; unpack it and use the text file inside"},
	{[]string{"application/x-ole-storage"}, "", "an office document, not plain text; " + saveAsText},
	{[]string{"text/rtf"}, "", "rich text (RTF), not plain text; " + saveAsText},
	{[]string{"application/pdf"}, "%", "a PDF, not plain text; " + saveAsText},
	{[]string{"text/html"}, "<!", "a web page, not plain text; " + saveAsText},
}

// decode returns the lines of a file, in UTF-8 unless they were saved in a code page.
func decode(data []byte) ([]string, error) {
	for kind := mimetype.Detect(data); kind != nil; kind = kind.Parent() {
		for _, f := range otherFormats {
			if slices.ContainsFunc(f.types, kind.Is) && bytes.HasPrefix(data, []byte(f.starts)) {
				return nil, errors.New("the file is " + f.what)
			}
		}
	}
	text, err := utf32.UTF32(utf32.BigEndian, utf32.ExpectBOM).NewDecoder().Bytes(data)
	if err != nil {
		text, _, err = transform.Bytes(utf16.BOMOverride(unmarked(data).NewDecoder()), data)
	}
	if transcoded := !bytes.HasSuffix(data, text); err != nil || transcoded && bytes.Contains(text, []byte(string(utf8.RuneError))) {
		return nil, errors.New("the file is damaged UTF-16 or UTF-32, or not text at all; " + saveAsText)
	}
	if bytes.ContainsAny(text, "\x00\x01\x02\x03\x04\x05\x06") {
		return nil, errors.New("the file holds binary data, not text; " + saveAsText)
	}
	const endOfFile = "\x1a" // DOS tools append it
	return strings.Split(lineEnds.Replace(strings.TrimSuffix(string(text), endOfFile)), "\n"), nil
}

var lineEnds = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\u2028", "\n", "\u2029", "\n")

// unmarked is the encoding of a file without a byte-order mark. Sets saved as
// UTF-16 without one have to keep opening, and no library tells them from binary data.
func unmarked(data []byte) encoding.Encoding {
	var zeros [2]int // at even and at odd offsets
	for i, b := range data {
		if b == 0 {
			zeros[i%2]++
		}
	}
	switch {
	case zeros[0] > len(data)/4:
		return utf16.UTF16(utf16.BigEndian, utf16.IgnoreBOM)
	case zeros[1] > len(data)/4:
		return utf16.UTF16(utf16.LittleEndian, utf16.IgnoreBOM)
	}
	return encoding.Nop
}

// asUTF8 works on a line, since sets that passed through two editors have to keep opening.
func asUTF8(line string) string {
	if !utf8.ValidString(line) {
		line, _ = charmap.Windows1252.NewDecoder().String(line) // which replaces what it cannot read
	}
	return line
}

// Warning says how [Lines] reads a file that is not Unicode, since the letters
// may then be the wrong ones. It is empty for any other file.
func Warning(data []byte) string {
	lines, _ := decode(data)
	for i, line := range lines {
		if !utf8.ValidString(line) && !strings.HasPrefix(trim(line), "#") {
			return fmt.Sprintf("the file is not Unicode (first on line %d), so it was read as Windows-1252, for Western European languages; if letters look wrong, %s", i+1, saveAsText)
		}
	}
	return ""
}
