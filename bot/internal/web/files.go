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

// pageFiles serves the page's files, which it compresses once. A browser asks whether its copies are current, so an upgrade mixes no versions.
func pageFiles() http.Handler {
	files := map[string]file{}
	entries, _ := page.ReadDir("page") // Reading what is embedded cannot fail, nor can writing to a buffer.
	for _, entry := range entries {
		plain, _ := page.ReadFile("page/" + entry.Name())
		var packed bytes.Buffer
		packer, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression)
		_, _ = packer.Write(plain)
		_ = packer.Close()
		files[entry.Name()] = file{plain, packed.Bytes(), fmt.Sprintf(`W/"%.8x"`, sha256.Sum256(plain))}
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

// Landmark is a file by which a host's check knows the page.
const Landmark = "icon.svg"

// IsLandmark reports whether some content is that file's.
func IsLandmark(content []byte) bool {
	own, _ := page.ReadFile("page/" + Landmark) // It is embedded.
	return bytes.Equal(content, own)
}
