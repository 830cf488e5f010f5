package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"clonedrive/puzzles/textfile"
)

const (
	defaultConfig = "config.toml"
	maxConfigSize = 64 << 10
	tokenVariable = "DISCORD_TOKEN"
)

// A config is the settings of the bot. No error about it quotes a value, since
// the token may have been pasted anywhere.
type config struct {
	file     string // empty if there is none
	token    string
	apiURL   string
	database string
	logLevel slog.Level
	logJSON  bool
}

// settings maps each key of the file to the function that takes its value.
func (c *config) settings() map[string]func(value string) error {
	return map[string]func(string) error{
		"discord.token":   func(v string) error { c.token = v; return nil },
		"discord.api_url": c.setAPIURL,
		"storage.path":    c.setDatabase,
		"log.level":       c.setLogLevel,
		"log.format":      c.setLogFormat,
	}
}

func addConfigFlag(cmd *cobra.Command, file *string) {
	cmd.Flags().StringVar(file, "config", "", "read the settings from `FILE` (default "+defaultConfig+", if there is one)")
}

// loadConfig reads file or, if that is empty, the default file if there is one.
func loadConfig(file string) (config, error) {
	c := config{file: cmp.Or(file, defaultConfig), database: "clonedrive.db"}
	data, err := readFile(c.file, maxConfigSize+1)
	switch {
	case file == "" && errors.Is(err, fs.ErrNotExist):
		if _, err := os.Stat(defaultConfig + ".txt"); err == nil {
			return config{}, fmt.Errorf("found %[1]s.txt but no %[1]s; rename it, or name it with --config", defaultConfig)
		}
		c.file = ""
		return c, nil
	case err != nil:
		return config{}, err
	case len(data) > maxConfigSize:
		return config{}, fmt.Errorf("%s is over %d KiB, too large for a config file; start from config.example.toml", c.file, maxConfigSize>>10)
	}
	if err := c.parse(data); err != nil {
		return config{}, err
	}
	if !filepath.IsAbs(c.database) {
		c.database = filepath.Join(filepath.Dir(c.file), c.database)
	}
	return c, nil
}

func (c *config) parse(data []byte) error {
	lines, err := textfile.Lines(data)
	if err != nil {
		return fmt.Errorf("%s: %w", c.file, err)
	}
	var problems []error
	seen := map[string]int{}
	for _, e := range textfile.TOML(lines) {
		if err := c.take(e, seen); err != nil {
			problems = append(problems, fmt.Errorf("%s, line %d: %w", c.file, e.Line, err))
		}
	}
	return errors.Join(problems...)
}

// take applies one entry. seen holds the line of each key taken so far.
func (c *config) take(e textfile.Entry, seen map[string]int) error {
	switch e.Kind {
	case textfile.Broken:
		return errors.New(e.Value())
	case textfile.Table: // a wrong one shows in its keys
		return nil
	}
	settings := c.settings()
	keys := slices.Sorted(maps.Keys(settings))
	typed := strings.TrimPrefix(e.Table+"."+e.Key, ".")
	key, same := textfile.Nearest(typed, keys...)
	if !same {
		return unknownKey(typed, e.Key, keys)
	}
	if first, ok := seen[key]; ok {
		return fmt.Errorf("%s is already given on line %d; remove one", key, first)
	}
	seen[key] = e.Line
	if e.Kind != textfile.Text {
		return fmt.Errorf("%s must be text in quotes", key)
	}
	if strings.ContainsFunc(e.Value(), unicode.IsControl) {
		return fmt.Errorf(`%s holds a line break or a control character; write a backslash twice (\\), or use 'single quotes'`, key)
	}
	if err := settings[key](e.Value()); err != nil {
		return fmt.Errorf("%s %w", key, err)
	}
	return nil
}

// unknownKey suggests a key by its last part first, which finds one under the wrong header too.
func unknownKey(typed, last string, keys []string) error {
	const shorterThanAToken = 40
	what := "unknown key"
	if len(typed) <= shorterThanAToken {
		what += fmt.Sprintf(" %q", typed)
	}
	names := make([]string, len(keys))
	for i, key := range keys {
		_, names[i], _ = strings.Cut(key, ".")
	}
	name, _ := textfile.Nearest(last, names...)
	if i := slices.Index(names, name); i >= 0 {
		table, _, _ := strings.Cut(keys[i], ".")
		return fmt.Errorf("%s; did you mean %s (%s under [%s])?", what, keys[i], name, table)
	}
	return fmt.Errorf("%s; the keys are %s", what, strings.Join(keys, ", "))
}

func (c *config) setAPIURL(value string) error {
	if value == "" {
		return nil
	}
	u, err := url.Parse(value)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" || u.User != nil || strings.ContainsAny(value, "?#") {
		return errors.New(`must be an address such as "http://127.0.0.1:8080"; leave it out to use Discord itself`)
	}
	c.apiURL = strings.TrimRight(u.String(), "/")
	return nil
}

func (c *config) setDatabase(value string) error {
	if value == "" {
		return errors.New(`is empty; name a file, such as "clonedrive.db"`)
	}
	if rest, ok := strings.CutPrefix(filepath.ToSlash(value), "~/"); ok {
		home, err := os.UserHomeDir()
		if err != nil {
			return fmt.Errorf("starts with ~, but %w; write the whole path", err)
		}
		value = filepath.Join(home, rest)
	}
	c.database = value
	return nil
}

func (c *config) setLogLevel(value string) error {
	if strings.EqualFold(value, "warning") {
		value = "warn"
	}
	if c.logLevel.UnmarshalText([]byte(value)) != nil {
		return errors.New(`must be "debug", "info", "warn" or "error"`)
	}
	return nil
}

func (c *config) setLogFormat(value string) error {
	if c.logJSON = strings.EqualFold(value, "json"); !c.logJSON && !strings.EqualFold(value, "text") {
		return errors.New(`must be "text" or "json"`)
	}
	return nil
}

func (c *config) logger(w io.Writer) *slog.Logger {
	opts := &slog.HandlerOptions{Level: c.logLevel}
	if c.logJSON {
		return slog.New(slog.NewJSONHandler(w, opts))
	}
	return slog.New(slog.NewTextHandler(w, opts))
}

// botToken returns the bare token: that of the environment, or else the file's.
func (c *config) botToken(fromEnvironment string) (string, error) {
	token, source := bareToken(fromEnvironment), tokenVariable
	if token == "" {
		token, source = bareToken(c.token), "discord.token in "+c.file
	}
	if token == "" {
		return "", fmt.Errorf(`no bot token: set %s, or put token = "..." under [discord] in %s`, tokenVariable, cmp.Or(c.file, defaultConfig))
	}
	if strings.ContainsFunc(token, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return "", fmt.Errorf("%s holds a space or a character that no token has; copy it again from the Bot page of Discord's developer portal", source)
	}
	return token, nil
}

// bareToken drops what gets copied along with a token.
func bareToken(token string) string {
	around := func(r rune) bool { return unicode.In(r, unicode.White_Space, unicode.Cf, unicode.Quotation_Mark) }
	token = strings.TrimFunc(token, around)
	if words := strings.FieldsFunc(token, around); len(words) == 2 && strings.EqualFold(words[0], "Bot") {
		return words[1]
	}
	return token
}
