package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"maps"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"clonedrive/bot"
	"clonedrive/puzzles/textfile"
)

const (
	defaultConfig = "config.toml"
	maxConfigSize = 64 << 10
)

// A config is the settings of the bot. No error about it quotes a value, since
// the token may have been pasted anywhere.
type config struct {
	file       string // file is empty if there is none.
	token      string
	apiURL     string
	database   string
	logLevel   slog.Level
	logJSON    bool
	backups    bot.Backups
	listen     string
	contact    string
	privacyURL string
	web        bot.Web
}

// A setting takes the value of one key.
type setting struct {
	set    func(value string) error
	number bool // A number needs no quotes.
}

// settings lists the keys of the file.
func (c *config) settings() map[string]setting {
	return map[string]setting{
		"discord.token":    {set: func(v string) error { c.token = v; return nil }},
		"discord.api_url":  {set: c.setAPIURL},
		"storage.path":     {set: c.setDatabase},
		"log.level":        {set: c.setLogLevel},
		"log.format":       {set: c.setLogFormat},
		"backup.folder":    {set: c.setBackupFolder},
		"backup.hours":     {set: c.setBackupHours, number: true},
		"backup.keep":      {set: c.setBackupKeep, number: true},
		"monitor.listen":   {set: address(&c.listen)},
		"web.listen":       {set: address(&c.web.Listen)},
		"web.public_url":   {set: c.setPublicURL},
		"host.contact":     {set: c.setContact},
		"host.privacy_url": {set: c.setPrivacyURL},
	}
}

// options returns the settings but for the token and the log.
func (c *config) options() bot.Options {
	return bot.Options{APIURL: c.apiURL, Database: c.database, Socket: true, Backups: c.backups, Listen: c.listen, Web: c.web, Contact: c.contact, PrivacyURL: c.privacyURL}
}

func addConfigFlag(cmd *cobra.Command, file *string) {
	cmd.Flags().StringVar(file, "config", "", "read the settings from `FILE` (default "+defaultConfig+", if there is one)")
}

// loadConfig reads file or, if that is empty, the default file if there is one.
func loadConfig(file string) (config, error) {
	c := config{file: cmp.Or(file, defaultConfig), database: "clonedrive.db", backups: bot.Backups{Every: 24 * time.Hour, Keep: 7}}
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
	if err := c.checkWeb(); err != nil {
		return config{}, fmt.Errorf("%s: %w", c.file, err)
	}
	for _, path := range []*string{&c.database, &c.backups.Folder} {
		if *path != "" && !filepath.IsAbs(*path) {
			*path = filepath.Join(filepath.Dir(c.file), *path)
		}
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
	case textfile.Table: // A wrong table shows in its keys.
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
	if e.Kind != textfile.Text && !settings[key].number {
		return fmt.Errorf("%s must be text in quotes", key)
	}
	if strings.ContainsFunc(e.Value(), unicode.IsControl) {
		return fmt.Errorf(`%s holds a line break or a control character; write a backslash twice (\\), or use 'single quotes'`, key)
	}
	if err := settings[key].set(e.Value()); err != nil {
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

func (c *config) setDatabase(value string) (err error) {
	if value == "" {
		return errors.New(`is empty; name a file, such as "clonedrive.db"`)
	}
	c.database, err = c.expand(value)
	return err
}

func (c *config) setBackupFolder(value string) (err error) {
	c.backups.Folder, err = c.expand(value)
	return err
}

// longestForHelp leaves room in /help for the rules, in every language.
const longestForHelp = 200

func (c *config) setContact(value string) error {
	c.contact = strings.TrimSpace(value)
	if utf8.RuneCountInString(c.contact) > longestForHelp {
		return fmt.Errorf("must be at most %d characters, such as an address or an invite", longestForHelp)
	}
	return nil
}

func (c *config) setPrivacyURL(value string) error {
	value = strings.TrimSpace(value)
	if value == "" {
		return nil
	}
	u, err := url.Parse(value)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" || u.User != nil || strings.ContainsAny(value, " <>") || len(value) > longestForHelp {
		return fmt.Errorf(`must be a web address of at most %d characters, such as "https://example.org/privacy"`, longestForHelp)
	}
	c.privacyURL = value
	return nil
}

func (c *config) setBackupHours(value string) error {
	const aYear = 365 * 24
	hours, err := strconv.Atoi(strings.TrimSpace(value))
	if err != nil || hours < 1 || hours > aYear {
		return fmt.Errorf("must be a whole number from 1 to %d; keep = 0 turns backups off", aYear)
	}
	c.backups.Every = time.Duration(hours) * time.Hour
	return nil
}

func (c *config) setBackupKeep(value string) (err error) {
	if c.backups.Keep, err = strconv.Atoi(strings.TrimSpace(value)); err != nil || c.backups.Keep < 0 {
		return errors.New("must be a whole number of backups, or 0 for none")
	}
	return nil
}

// address returns the setter of an address to listen on.
func address(into *string) func(string) error {
	return func(value string) error {
		if value == "" {
			return nil
		}
		_, port, err := net.SplitHostPort(value)
		if err == nil {
			_, err = strconv.ParseUint(port, 10, 16)
		}
		if err != nil {
			return errors.New(`must be an address and a port, such as "127.0.0.1:9120"`)
		}
		*into = value
		return nil
	}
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
	c.logJSON = strings.EqualFold(value, "json")
	if !c.logJSON && !strings.EqualFold(value, "text") {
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
