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
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	saveAsText = "save it as plain text in UTF-8"
	saveAsUTF8 = "save it as UTF-8"
)

// otherFormats has advice on the files that people send in place of text.
var otherFormats = []struct {
	types  []string
	starts string // starts is needed where the library also takes text that only mentions the format.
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

// decode returns the lines of a file in UTF-8, or in UTF-16 with its mark. Any other encoding could only be guessed.
func decode(data []byte) ([]string, error) {
	for kind := mimetype.Detect(data); kind != nil; kind = kind.Parent() {
		for _, f := range otherFormats {
			if slices.ContainsFunc(f.types, kind.Is) && bytes.HasPrefix(data, []byte(f.starts)) {
				return nil, errors.New("the file is " + f.what)
			}
		}
	}
	decoded, _, err := transform.Bytes(transform.Chain(unicode.BOMOverride(transform.Nop), encoding.UTF8Validator), data)
	const endOfFile = "\x1a" // DOS tools append it.
	text := lineEnds.Replace(strings.TrimSuffix(string(decoded), endOfFile))
	lineAt := func(offset int) int { return strings.Count(text[:offset], "\n") + 1 }
	if at := strings.IndexAny(text, notInText); at >= 0 {
		return nil, fmt.Errorf("line %d holds binary data, or text in an unknown encoding; %s", lineAt(at), saveAsUTF8)
	}
	if err != nil {
		return nil, fmt.Errorf("line %d is in an encoding that could be read in several ways; %s", lineAt(len(text)), saveAsUTF8)
	}
	if transcoded := !bytes.HasSuffix(data, decoded); transcoded && strings.ContainsRune(text, utf8.RuneError) {
		return nil, fmt.Errorf("line %d is damaged UTF-16; %s", lineAt(strings.IndexRune(text, utf8.RuneError)), saveAsUTF8)
	}
	return strings.Split(text, "\n"), nil
}

// notInText are control characters that no editor writes.
const notInText = "\x00\x01\x02\x03\x04\x05\x06"

var lineEnds = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\u2028", "\n", "\u2029", "\n")
