package main

import (
	"bytes"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"clonedrive/bot"
	"clonedrive/engine/enginetest"
)

const secret = "NotARealTokenNotARealToken.Middle.NorIsThisPartOfItAnythingReal"

func configFrom(t *testing.T, dir, text string) (config, error) {
	t.Helper()
	file := filepath.Join(dir, "bot.toml")
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return loadConfig(file)
}

func TestExampleConfigShowsEveryKeyAndTheDefaults(t *testing.T) {
	example, err := os.ReadFile("../../config.example.toml")
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	want, _ := configFrom(t, dir, "")
	if got, err := configFrom(t, dir, string(example)); err != nil || got != want {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
	for key := range want.settings() {
		if _, name, _ := strings.Cut(key, "."); !bytes.Contains(example, []byte(name+" = ")) {
			t.Errorf("the example lacks %s", key)
		}
	}
}

func TestConfigAsPeopleSaveIt(t *testing.T) {
	example, err := os.ReadFile("../../config.example.toml")
	if err != nil {
		t.Fatal(err)
	}
	clean := strings.NewReplacer("\r", "", `token = ""`, `token = "`+secret+`"`, "# api_url", "api_url",
		`"clonedrive.db"`, `"café.db"`, `"info"`, `"warn"`, `"text"`, `"json"`,
		"= 24", "= 6", "= 7", "= 30", "# folder", "folder", "/mnt/other-disk/clonedrive", "copies", `# listen = "127.0.0.1:9120"`, `listen = "127.0.0.1:9120"`).Replace(string(example))
	with := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	dir := t.TempDir()
	want := config{filepath.Join(dir, "bot.toml"), secret, "http://127.0.0.1:8080", filepath.Join(dir, "café.db"), slog.LevelWarn, true,
		bot.Backups{Folder: filepath.Join(dir, "copies"), Every: 6 * time.Hour, Keep: 30}, "127.0.0.1:9120", "", "", bot.Web{}}
	for name, text := range map[string]string{
		"clean":               clean,
		"byte-order mark":     "\ufeff" + clean,
		"UTF-16":              wide,
		"CRLF":                with("\n", "\r\n"),
		"CR":                  with("\n", "\r"),
		"blanks and tabs":     with("\n", " \n\n\t", " = ", "\t=\t"),
		"non-breaking spaces": with(" ", "\u00a0"),
		"another case":        with("[log]", "[Log]", "token", "TOKEN", "api_url", "apiUrl", "warn", "Warning", "json", "JSON"),
		"curly quotes":        with(`= "`, "= “", `"`, "”"),
		"code fence":          "```toml\n" + clean + "```",
		"dotted keys":         with("[discord]", "", "[host]", "", "[web]", "", "[storage]", "", "[log]", "", "token =", "discord.token =", "# api", "", "api_url", "discord.api_url", "path =", "storage.path =", "level", "log.level", "format", "log.format"),
		"numbers in quotes":   with("= 6", `= "6"`, "= 30", "= '30'"),
		"a slash after":       with(":8080", ":8080/"),
		"an absolute path":    with(`"café.db"`, "'"+want.database+"'"),
	} {
		got, err := configFrom(t, dir, text)
		if err != nil || got != want {
			t.Errorf("%s: got %+v, %v; want %+v", name, got, err, want)
		}
	}
}

func TestConfigMistakesNeverEchoTheToken(t *testing.T) {
	for text, want := range map[string]string{
		"[discord]\n\ntokn = 'TOKEN'":                `line 3: unknown key "discord.tokn"; did you mean discord.token`,
		"token = 'TOKEN'":                            "(token under [discord])",
		"DISCORD_TOKEN = 'TOKEN'":                    "(token under [discord])",
		"[discrod]\ntoken = 'TOKEN'":                 "did you mean discord.token",
		"language = 'TOKEN'":                         "the keys are backup.folder, backup.hours, backup.keep, discord.api_url, discord.token,",
		"[discord]\ntoken = TOKEN":                   "line 2: this line cannot be read; write text in quotes",
		"[discord]\ntoken = \"TOKEN":                 "line 2: this text cannot be read",
		"[discord]\ntoken =\nTOKEN":                  "line 2: a value must follow",
		"TOKEN = ''":                                 "line 1: unknown key;",
		"[discord]\ntoken = 12":                      "discord.token must be text in quotes",
		"[discord]\ntoken = ''\nToken = 'TOKEN'":     "line 3: discord.token is already given on line 2",
		"discord.api_url = 'TOKEN'":                  "discord.api_url must be an address",
		"log.level = 'TOKEN'\nlog.format = 'TOKEN'":  `line 2: log.format must be "text" or "json"`,
		"log.level = 'TOKEN'":                        `log.level must be "debug"`,
		"backup.hours = 0":                           "keep = 0 turns backups off",
		"backup.hours = 1.5":                         "backup.hours must be a whole number",
		"backup.keep = -1":                           "backup.keep must be a whole number",
		"backup.keep = false":                        "or 0 for none",
		"monitor.listen = 'TOKEN'":                   "must be an address and a port",
		"monitor.listen = 'localhost:99999'":         "must be an address and a port",
		"storage.path = ''":                          "storage.path is empty",
		`storage.path = "C:\Users\me.db"`:            "use 'single quotes'",
		`storage.path = "C:\temp\new.db"`:            "use 'single quotes'",
		"\x89PNG\r\n\x1a\n":                          "a picture",
		"PK\x03\x04\x14\x00":                         "zip archive",
		strings.Repeat("# TOKEN\n", maxConfigSize/8): "too large",
	} {
		_, err := configFrom(t, t.TempDir(), strings.NewReplacer("_TOKEN", "_TOKEN", "TOKEN", secret).Replace(text))
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(strings.ToLower(err.Error()), "notareal") {
			t.Errorf("%.60q: got %v; want %q and no token", text, err, want)
		}
	}
}

func TestBotToken(t *testing.T) {
	shaped := strings.Repeat("M", 26) + ".abc-_1." + strings.Repeat("x", 38)
	for _, c := range []struct{ file, environment, want, refusal string }{
		{file: "abc", want: "abc"},
		{file: "abc", environment: "xyz", want: "xyz"},
		{file: "abc", environment: " ", want: "abc"},
		{file: " Bot abc\u00a0", want: "abc"},
		{file: "Bottle", want: "Bottle"},
		{environment: "\"bot  xyz\"\r\n", want: "xyz"},
		{refusal: "no bot token: set DISCORD_TOKEN"},
		{file: "abc def", refusal: "discord.token in bot.toml holds a space"},
		{environment: "abc…", refusal: "DISCORD_TOKEN holds"},
		{environment: "123456789012345678", refusal: "Application ID"},
		{environment: strings.Repeat("abc-", 8), refusal: "Client Secret"},
		{environment: strings.Repeat("abc0", 16), refusal: "Public Key"},
		{environment: "https://discord.com/oauth2/authorize?abc", refusal: "is a link"},
		{environment: shaped, want: shaped},
		{environment: shaped + shaped, refusal: "pasting twice"},
	} {
		got, err := (&config{file: "bot.toml", token: c.file}).botToken(c.environment)
		if got != c.want || err != nil && (!strings.Contains(err.Error(), c.refusal) || strings.Contains(err.Error(), "abc")) {
			t.Errorf("%+v: got %q, %v", c, got, err)
		}
	}
}

func TestLogger(t *testing.T) {
	for format, want := range map[bool]string{false: "msg=kept", true: `"msg":"kept"`} {
		var out strings.Builder
		log := (&config{logLevel: slog.LevelWarn, logJSON: format}).logger(&out)
		log.Info("dropped")
		log.Warn("kept")
		if got := out.String(); !strings.Contains(got, want) || strings.Contains(got, "dropped") {
			t.Errorf("got %q, want only %q", got, want)
		}
	}
}

func TestRehearsalClock(t *testing.T) {
	for address, allowed := range map[string]bool{
		"http://127.0.0.1:8080": true, "http://[::1]:1": true, "http://localhost": true,
		"": false, "http://127.0.0.1.example": false, "http://localhost.example": false, "http://192.0.2.1": false,
	} {
		realTime := time.Unix(1000, 0)
		now, err := rehearsalClock("2030-01-31T09:00:00+01:00", address, func() time.Time { return realTime })
		if (err == nil) != allowed {
			t.Fatalf("%q: got %v, want allowed = %v", address, err, allowed)
		}
		realTime = realTime.Add(time.Minute)
		if want := time.Date(2030, 1, 31, 8, 1, 0, 0, time.UTC); allowed && !now().Equal(want) {
			t.Errorf("a minute on, the clock reads %v, want %v", now(), want)
		}
	}
}

func FuzzConfig(f *testing.F) {
	f.Add("[discord]\ntoken = ", "'", secret+"'")
	f.Add("[log]\n", "level = \"\"\"\n", "")
	f.Add("", "a=\"\"\"\n", "")
	f.Add("backup = ", "{keep=", "7}")
	f.Add("[Backup]\nhours = “6”\n", "# caf\xe9\n", "folder = '~/copies'")
	f.Fuzz(func(t *testing.T, head, unit, tail string) {
		c := config{file: "bot.toml"}
		if err := c.parse([]byte(head + unit + tail)); err != nil {
			for line := range strings.Lines(err.Error()) {
				if !strings.HasPrefix(line, c.file) || strings.Contains(line, secret) {
					t.Fatalf("got the message %q", line)
				}
			}
		} else if c.backups.Keep < 0 || c.backups.Every < 0 {
			t.Fatalf("took the backups %+v", c.backups)
		}
		enginetest.CheckGrowth(t, head, unit, tail, maxConfigSize/2, func(text string) { _ = c.parse([]byte(text)) })
	})
}
