package localdiscord

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"time"
)

const urlLife = 24 * time.Hour

var unsafeInFilename = regexp.MustCompile(`[^A-Za-z0-9._-]`)

// newAttachment names and signs a file for the folder "attachments" or
// "ephemeral-attachments". It is served once replaceFiles has stored it.
func (s *Server) newAttachment(folder string, channel ID, name string, data []byte) Attachment {
	a := Attachment{
		ID: s.newID(), Filename: name, ContentType: http.DetectContentType(data),
		Size: len(data), Spoiler: strings.HasPrefix(name, "SPOILER_"), Data: data,
	}
	path := fmt.Sprintf("/%s/%s/%s/_%s", folder, channel, a.ID, unsafeInFilename.ReplaceAllString(name, "_"))
	now := time.Now()
	query := url.Values{"ex": {strconv.FormatInt(now.Add(urlLife).Unix(), 16)}, "is": {strconv.FormatInt(now.Unix(), 16)}}
	query.Set("hm", s.sign(path, query))
	a.URL = s.URL() + path + "?" + query.Encode()
	return a
}

func (s *Server) sign(path string, query url.Values) string {
	mac := hmac.New(sha256.New, []byte(s.secret))
	fmt.Fprintln(mac, path, query.Get("ex"), query.Get("is"))
	return hex.EncodeToString(mac.Sum(nil))
}

func (s *Server) replaceFiles(before, after []Attachment) {
	for _, a := range before {
		delete(s.files, a.ID)
	}
	for _, a := range after {
		s.files[a.ID] = a
	}
}

// Attachment finds a file of any message by its id, bytes included.
func (s *Server) Attachment(id ID) (Attachment, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	a, found := s.files[id]
	return a, found
}

func (s *Server) serveFile(w http.ResponseWriter, r *http.Request) {
	c := &call{Request: Request{Path: r.URL.Path}, http: r}
	s.intercept(w, c, func(header http.Header) (int, []byte) {
		s.mu.Lock()
		defer s.mu.Unlock()
		blame := func(status int, detail string) (int, []byte) {
			s.violations = append(s.violations, Violation{Where: "GET attachment", Code: status, Detail: detail})
			return status, []byte(detail)
		}
		query := r.URL.Query()
		expiry, _ := strconv.ParseInt(query.Get("ex"), 16, 64)
		file, found := s.files[c.id("file_id")]
		switch {
		case r.Header.Get("Authorization") != "":
			return blame(http.StatusForbidden, "the bot's token was sent to the file server")
		case query.Get("hm") != s.sign(r.URL.Path, query):
			return blame(http.StatusNotFound, "the address has lost its signature")
		case !found || time.Now().Unix() > expiry:
			return http.StatusNotFound, []byte("This content is no longer available.")
		}
		header.Set("Content-Type", file.ContentType)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Content-Security-Policy", "sandbox")
		return http.StatusOK, file.Data
	})
}
