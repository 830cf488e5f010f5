package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"clonedrive/bot"
)

func initCommand() *cobra.Command {
	var file, apiURL string
	cmd := &cobra.Command{
		Use:   "init",
		Short: "Set up a new bot from its token",
		Long: `Check a bot's token, let both servers and people install its application, and write the config.

The token is read from ` + tokenVariable + `, or asked for. A config that exists stays as it is, and
gives the token. So do the application's other settings. It is safe to run again.`,
		Args: withUsage(exactly()),
		RunE: func(cmd *cobra.Command, _ []string) error {
			ctx, stop := untilInterrupted(cmd.Context())
			defer stop()
			c, err := configToBegin(file)
			if err != nil {
				return err
			}
			if c.setAPIURL(apiURL) != nil {
				return usageError(cmd, errors.New("--api-url must be an address such as http://127.0.0.1:8080"))
			}
			return initialise(ctx, cmd, c, file)
		},
	}
	cmd.Flags().StringVar(&file, "config", "", "write the settings to `FILE` (default "+defaultConfig+")")
	cmd.Flags().StringVar(&apiURL, "api-url", "", "use `URL` in place of https://discord.com, for tests and proxies")
	return cmd
}

// configToBegin is [loadConfig] for a file that need not exist.
func configToBegin(file string) (config, error) {
	if _, err := os.Lstat(file); file != "" && errors.Is(err, fs.ErrNotExist) {
		return config{}, nil
	}
	return loadConfig(file)
}

// initialise changes the application last, since a new file can be taken back.
func initialise(ctx context.Context, cmd *cobra.Command, c config, file string) error {
	path, isNew := cmp.Or(file, defaultConfig), c.file == ""
	token, err := tokenToBegin(ctx, cmd, c)
	if err != nil {
		return err
	}
	app, err := bot.FindApplication(ctx, bot.Options{Token: token, APIURL: c.apiURL})
	if err != nil {
		return fmt.Errorf("%w\nnothing was changed", err)
	}
	if isNew {
		if err := writePrivate(path, firstConfig(token, c.apiURL)); err != nil {
			return fmt.Errorf("cannot write the config: %w\nnothing was changed", err)
		}
	}
	if err := app.AllowInstalls(ctx); err != nil {
		err = fmt.Errorf("cannot turn on both kinds of install: %w\nno config was written; run this again", err)
		if isNew {
			err = errors.Join(err, os.Remove(path))
		}
		return err
	}

	cmd.Printf("Discord accepts the token of %s, and both servers and people can install it.\n", printable(app.Name()))
	switch {
	case isNew:
		cmd.Printf("Wrote %s, which only you can read.\n", path)
	case bareToken(c.token) == token:
		cmd.Printf("%s exists, and stays as it is.\n", path)
	default:
		cmd.Printf("%s exists, and stays as it is. It does not hold this token, so keep %s set.\n", path, tokenVariable)
	}
	for _, caveat := range app.Caveats() {
		cmd.Printf("Note: %s.\n", caveat)
	}
	cmd.Printf("\nStart the bot, and leave it running on a machine that stays on:\n  %s\n", serveLine(file))
	cmd.Printf("\nThen add it to your own account, to play in any chat with /puzzle:\n  %s\n", app.UserLink())
	cmd.Printf("Or add it to a server, and type /drive-admin setup there:\n  %s\n", app.ServerLink())
	return nil
}

// tokenToBegin asks for the token only where there is a new config to keep it in.
func tokenToBegin(ctx context.Context, cmd *cobra.Command, c config) (string, error) {
	fromEnvironment := os.Getenv(tokenVariable)
	if c.file != "" || bareToken(fromEnvironment) != "" {
		return c.botToken(fromEnvironment)
	}
	typed, err := askSecret(ctx, cmd.InOrStdin(), cmd.ErrOrStderr(),
		"At https://discord.com/developers/applications choose New Application, then Bot, then Reset Token.\nPaste the token, and press Enter: ")
	if err != nil {
		return "", err
	}
	token := bareToken(typed)
	if token == "" {
		return "", fmt.Errorf("no bot token was given; paste it when asked, or set %s", tokenVariable)
	}
	return token, checkToken(token, "what you pasted")
}

func firstConfig(token, apiURL string) string {
	text := fmt.Sprintf(`# Settings for clonedrive serve. docs/hosting.md lists the other keys.

[discord]
# Whoever has the token controls the bot, so keep this file private.
token = %q
`, token)
	if apiURL != "" {
		text += fmt.Sprintf("api_url = %q\n", apiURL)
	}
	return text + `
[host]
# /help shows these, as Discord's terms ask: where to report a problem, and your
# privacy policy (docs/privacy.md is one to fill in).
# contact = "bot@example.org"
# privacy_url = "https://example.org/privacy"
`
}

// writePrivate makes a new file that only its owner can read, or else leaves none.
func writePrivate(path, text string) error {
	file, err := createPrivate(path)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	if err = cmp.Or(err, file.Sync(), file.Close()); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}

// serveLine is the command that starts the bot. No shell finds a program in the current folder by its bare name.
func serveLine(file string) string {
	line := "clonedrive serve"
	if _, err := os.Stat(filepath.Base(os.Args[0])); err == nil {
		line = "." + string(filepath.Separator) + line
	}
	switch {
	case strings.Contains(file, " "):
		return line + ` --config "` + file + `"`
	case file != "":
		return line + " --config " + file
	}
	return line
}
