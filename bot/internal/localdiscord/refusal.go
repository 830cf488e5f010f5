package localdiscord

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A response is the answer to a REST request.
type response struct {
	status int
	body   any // body is sent as JSON unless nil.
	// blame says what the bot did wrong; with it, the response is a Violation.
	blame string
	code  int
}

func ok(body any) *response { return &response{status: http.StatusOK, body: body} }

func noContent() *response { return &response{status: http.StatusNoContent} }

func refuse(status, code int, text string) *response {
	return &response{status: status, code: code, body: object{"code": code, "message": text}}
}

func (r *response) blaming(format string, args ...any) *response {
	r.blame = fmt.Sprintf(format, args...)
	return r
}

func (r *response) violation(where string) Violation {
	return Violation{Where: where, Code: cmp.Or(r.code, r.status), Detail: r.blame}
}

func unknownMessage() *response { return refuse(http.StatusNotFound, 10008, "Unknown Message") }
func unknownChannel() *response { return refuse(http.StatusNotFound, 10003, "Unknown Channel") }
func unknownMember() *response  { return refuse(http.StatusNotFound, 10007, "Unknown Member") }
func missingAccess() *response  { return refuse(http.StatusForbidden, 50001, "Missing Access") }
func outage() *response         { return refuse(http.StatusServiceUnavailable, 0, "Service Unavailable") }

func missingPermissions() *response {
	return refuse(http.StatusForbidden, 50013, "Missing Permissions")
}

func tooLarge(what string) *response {
	return refuse(http.StatusRequestEntityTooLarge, 40005, "Request entity too large").blaming("%s is too large", what)
}

// invalid is error 50035 for the field at a dotted path, such as "embeds.0.title".
func invalid(path, format string, args ...any) *response {
	text := fmt.Sprintf(format, args...)
	nested := object{"_errors": []object{{"code": "BASE_TYPE_INVALID", "message": text}}}
	for _, key := range slices.Backward(strings.FieldsFunc(path, func(r rune) bool { return r == '.' })) {
		nested = object{key: nested}
	}
	return &response{
		status: http.StatusBadRequest,
		code:   50035,
		body:   object{"code": 50035, "message": "Invalid Form Body", "errors": nested},
		blame:  cmp.Or(strings.TrimPrefix(path, "."), "body") + ": " + text,
	}
}

// A checker keeps the first thing wrong with a body.
type checker struct{ refusal *response }

func (c *checker) require(holds bool, path, format string, args ...any) {
	if !holds && c.refusal == nil {
		c.refusal = invalid(path, format, args...)
	}
}

func (c *checker) between(path string, n, least, most int) {
	c.require(least <= n && n <= most, path, "Must be between %d and %d, not %d.", least, most, n)
}

func (c *checker) count(path string, n, least, most int) {
	c.require(least <= n && n <= most, path, "Must be between %d and %d in length, not %d.", least, most, n)
}

// text checks a length in code points. Discord trims first, so blank is empty.
func (c *checker) text(path, text string, least, most int) {
	if strings.TrimSpace(text) == "" {
		text = ""
	}
	c.count(path, utf8.RuneCountInString(text), least, most)
}

func (c *checker) unique(path, value string, seen map[string]bool) {
	c.require(!seen[value], path, "%q is used twice.", value)
	seen[value] = true
}

func at(path string, i int) string { return path + "." + strconv.Itoa(i) }
