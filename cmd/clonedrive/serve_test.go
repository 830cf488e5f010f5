package main

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestHosting tests the commands' wiring and words. The whole local Discord is
// internal to package bot, so here Discord knows one token and has no gateway.
func TestHosting(t *testing.T) {
	discord := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.Header.Get("Authorization") != "Bot right.token":
			w.WriteHeader(http.StatusUnauthorized)
			_, _ = io.WriteString(w, `{"message": "401: Unauthorized", "code": 0}`)
		case strings.HasSuffix(r.URL.Path, "/users/@me"):
			_, _ = io.WriteString(w, `{"id": "1"}`)
		case strings.HasSuffix(r.URL.Path, "/applications/@me"):
			_, _ = io.WriteString(w, `{"id": "1", "bot_public": true, "integration_types_config": {"0": {}}}`)
		default:
			w.WriteHeader(http.StatusServiceUnavailable)
		}
	}))
	t.Cleanup(discord.Close)
	testscript.Run(t, testscript.Params{
		Dir:      "testdata/hosting",
		Deadline: time.Now().Add(90 * time.Second),
		Setup: func(env *testscript.Env) error {
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			file := filepath.Join(env.WorkDir, defaultConfig)
			rest, _ := os.ReadFile(file) // a script need not have one
			return os.WriteFile(file, append([]byte("discord.api_url = '"+discord.URL+"'\n"), rest...), 0o600)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// await FILE waits for a file to appear.
			"await": func(ts *testscript.TestScript, _ bool, args []string) {
				for range 3000 {
					if _, err := os.Lstat(ts.MkAbs(args[0])); err == nil {
						return
					}
					time.Sleep(10 * time.Millisecond)
				}
				ts.Fatalf("%s did not appear", args[0])
			},
		},
	})
}
