package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/term"
)

const tokenVariable = "DISCORD_TOKEN"

// botToken returns the bare token: that of the environment, or else the file's.
func (c *config) botToken(fromEnvironment string) (string, error) {
	token, source := bareToken(fromEnvironment), tokenVariable
	if token == "" {
		token, source = bareToken(c.token), "discord.token in "+c.file
	}
	switch {
	case token == "" && c.file == "":
		return "", fmt.Errorf("no bot token: set %s, or run `clonedrive init`, which writes it to %s", tokenVariable, defaultConfig)
	case token == "":
		return "", fmt.Errorf(`no bot token: set %s, or put token = "..." under [discord] in %s`, tokenVariable, c.file)
	}
	if err := checkToken(token, source); err != nil {
		return "", err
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

// notTokens are what gets copied in place of a token, which has three parts with dots between them.
var notTokens = []struct {
	form *regexp.Regexp
	what string
}{
	{regexp.MustCompile(`[^!-~]`), "holds a space or a character that no token has"},
	{regexp.MustCompile(`^\d{17,20}$`), "is an id, such as the Application ID, and not a token"},
	{regexp.MustCompile(`^[\w-]{32}$`), "looks like the Client Secret of the OAuth2 page, and not like a token"},
	{regexp.MustCompile(`^[[:xdigit:]]{64}$`), "is the application's Public Key, and not a token"},
	{regexp.MustCompile(`^https?://`), "is a link, and not a token"},
	{regexp.MustCompile(`^([\w-]{20,}\.[\w-]+\.){2,}[\w-]+$`), "holds more than one token, as after pasting twice"},
	{regexp.MustCompile(`^.{500}`), "is far longer than a token"},
}

// checkToken refuses what cannot be a token, so that no other secret is sent to Discord as one.
func checkToken(token, source string) error {
	for _, not := range notTokens {
		if not.form.MatchString(token) {
			return fmt.Errorf("%s %s; copy it again from the Bot page of Discord's developer portal, under Reset Token", source, not.what)
		}
	}
	return nil
}

// askSecret asks for a line, which a terminal does not show.
func askSecret(ctx context.Context, in io.Reader, out io.Writer, question string) (string, error) {
	fmt.Fprint(out, question)
	defer fmt.Fprintln(out)
	read := func() ([]byte, error) { return bufio.NewReader(io.LimitReader(in, maxConfigSize)).ReadBytes('\n') }
	if keyboard, ok := in.(*os.File); ok && term.IsTerminal(int(keyboard.Fd())) {
		fd := int(keyboard.Fd())
		before, err := term.GetState(fd)
		if err != nil {
			return "", err
		}
		// After Ctrl-C the read never ends, and would leave the terminal showing nothing.
		defer term.Restore(fd, before) //nolint:errcheck // nothing else could be tried
		fmt.Fprint(out, "(it stays hidden) ")
		read = func() ([]byte, error) { return term.ReadPassword(fd) }
	}
	var line []byte
	done := make(chan error, 1)
	go func() {
		var err error
		line, err = read()
		done <- err
	}()
	select {
	case <-ctx.Done():
		return "", errors.New("interrupted")
	case err := <-done:
		if errors.Is(err, io.EOF) {
			err = nil
		}
		return string(line), err
	}
}
