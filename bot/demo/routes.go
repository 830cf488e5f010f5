package demo

import (
	"embed"
	"io/fs"
	"mime"
	"net/http"
	"slices"

	"clonedrive/bot/internal/localdiscord"
)

//go:embed page
var embedded embed.FS

// routes are private to the page, and change with it.
func (w *world) routes() http.Handler {
	page, _ := fs.Sub(embedded, "page") // This fails only for a malformed name.
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServerFS(page))
	mux.HandleFunc("GET /files/{id}", w.serveFile)
	mux.HandleFunc("GET /api/view", w.streamView)
	for name, do := range actions {
		mux.Handle("POST /api/"+name, w.serveAction(do))
	}
	return mux
}

// serveFile sends a message's attachment: a picture to show, or else a download.
func (w *world) serveFile(out http.ResponseWriter, r *http.Request) {
	id, _ := localdiscord.ParseID(r.PathValue("id"))
	file, ok := w.discord.Attachment(id)
	if !ok {
		http.NotFound(out, r)
		return
	}
	kind, disposition := "application/octet-stream", "attachment"
	if slices.Contains([]string{"image/png", "image/gif", "image/jpeg", "image/webp"}, file.ContentType) {
		kind, disposition = file.ContentType, "inline"
	}
	out.Header().Set("Content-Type", kind)
	out.Header().Set("Content-Disposition", mime.FormatMediaType(disposition, map[string]string{"filename": file.Filename}))
	_, _ = out.Write(file.Data) // This fails only if the page has gone.
}
