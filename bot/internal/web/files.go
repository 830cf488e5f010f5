package web

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"fmt"
	"net/http"
	"path"
	"regexp"
	"strings"
	"time"
)

//go:embed page
var page embed.FS

// The types are listed here since the system's own list can be wrong, and a browser refuses a module of another type.
var contentTypes = map[string]string{
	".html": "text/html; charset=utf-8", ".css": "text/css; charset=utf-8", ".js": "text/javascript; charset=utf-8", ".svg": "image/svg+xml",
}

type file struct {
	plain, packed []byte
	tag           string
}

// Files serves the board's files, under those of any pages that are laid over them. A later file hides one of the same
// name, and a comment <!-- as on the board: NAME --> in it stands for the part that has that name in the file it hides.
//
// Each is compressed once. A browser asks whether its copies are current, so an upgrade mixes no versions.
func Files(pages ...embed.FS) http.Handler {
	files := map[string]file{}
	for _, folder := range append([]embed.FS{page}, pages...) {
		entries, _ := folder.ReadDir("page") // Reading what is embedded cannot fail, nor can writing to a buffer.
		for _, entry := range entries {
			plain, _ := folder.ReadFile("page/" + entry.Name())
			plain = borrow(plain, files[entry.Name()].plain)
			var packed bytes.Buffer
			packer, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression)
			_, _ = packer.Write(plain)
			_ = packer.Close()
			files[entry.Name()] = file{plain, packed.Bytes(), fmt.Sprintf(`W/"%.8x"`, sha256.Sum256(plain))}
		}
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := cmp.Or(strings.TrimPrefix(r.URL.Path, "/"), "index.html")
		f, found := files[name]
		if !found {
			http.NotFound(w, r)
			return
		}
		h, content := w.Header(), f.plain
		h.Set("Content-Type", contentTypes[path.Ext(name)])
		h.Set("Cache-Control", "no-cache")
		h.Set("ETag", f.tag)
		h.Set("Vary", "Accept-Encoding")
		if strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
			h.Set("Content-Encoding", "gzip")
			content = f.packed
		}
		http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
	})
}

// lent are the parts of the board's markup that its modules need on any page.
var lent = map[string]*regexp.Regexp{
	"sprites":  regexp.MustCompile(`(?s)<svg class="sprites".*?</svg>`),
	"timeline": regexp.MustCompile(`(?s)<div id="timeline">.*?</div>`),
	"tools":    regexp.MustCompile(`(?s)<div id="tools">.*?</div>`),
	"sheet":    regexp.MustCompile(`(?s)<dialog id="sheet".*?</dialog>`),
}

func borrow(markup, board []byte) []byte {
	for name, part := range lent {
		markup = bytes.Replace(markup, []byte("<!-- as on the board: "+name+" -->"), part.Find(board), 1)
	}
	return markup
}

// Landmark is a file by which a host's check knows the page.
const Landmark = "icon.svg"

// IsLandmark reports whether some content is that file's.
func IsLandmark(content []byte) bool {
	own, _ := page.ReadFile("page/" + Landmark) // It is embedded.
	return bytes.Equal(content, own)
}
