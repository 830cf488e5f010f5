package bot

import (
	"context"
	"errors"
	"fmt"

	"clonedrive/bot/internal/discord"
)

// An Application is what Discord knows a bot by.
type Application struct {
	client   *discord.Client
	settings discord.Application
}

var errEndpoint = errors.New("the application has an Interactions Endpoint URL, so no command would reach this bot; empty it on the General Information page of the Discord Developer Portal")

// FindApplication returns the application of opts.Token, if the bot can run on it.
func FindApplication(ctx context.Context, opts Options) (Application, error) {
	client, err := discord.New(discord.Options{Token: opts.Token, APIURL: opts.APIURL})
	if err != nil {
		return Application{}, err
	}
	settings, err := client.Application(ctx)
	switch {
	case errors.Is(err, discord.ErrToken):
		return Application{}, fmt.Errorf("%w; only the newest works, so choose Reset Token on the Bot page of the Discord Developer Portal, and copy all of it", discord.ErrToken)
	case err != nil:
		return Application{}, fmt.Errorf("cannot read the application: %w", err)
	case settings.Endpoint != "":
		return Application{}, errEndpoint
	}
	return Application{client, settings}, nil
}

// Name is the application's name.
func (a Application) Name() string { return a.settings.Name }

// ServerLink adds the bot to a server.
func (a Application) ServerLink() string { return a.settings.ServerLink() }

// UserLink adds the game to the account of whoever opens it.
func (a Application) UserLink() string { return a.settings.UserLink() }

// AllowInstalls lets both servers and people install the application. It takes nothing away from its settings.
func (a Application) AllowInstalls(ctx context.Context) error {
	return a.client.AllowInstalls(ctx, a.settings)
}

// Caveats names the settings that stand in the way of an install, and that only the portal can change.
func (a Application) Caveats() (caveats []string) {
	if a.settings.NeedsCodeGrant {
		caveats = append(caveats, "no link adds the bot to a server until you turn off Requires OAuth2 Code Grant, on the portal's Bot page")
	}
	if !a.settings.Public {
		caveats = append(caveats, "only you can install it until you turn on Public Bot, on the portal's Bot page")
	}
	return caveats
}

// CheckInstalls says who can install the application of opts.Token, and how more people could.
func CheckInstalls(ctx context.Context, opts Options) Finding {
	const remedy = "run `clonedrive init`, which keeps your config, and restart the bot"
	app, err := FindApplication(ctx, opts)
	switch {
	case errors.Is(err, errEndpoint):
		return finding(Problem, "installs", "%v", err)
	case err != nil:
		return finding(Unchecked, "installs", "%v", err)
	case app.settings.NeedsCodeGrant:
		return finding(Warning, "installs", "%s", app.Caveats()[0])
	case !app.settings.UserInstalls:
		return finding(Warning, "installs", "only servers can install it; to let people play in DMs and group DMs too, "+remedy)
	case !app.settings.ServerInstalls:
		return finding(Warning, "installs", "no server can install it; to allow that, "+remedy)
	}
	return finding(Sound, "installs", "people use %s and servers %s", app.UserLink(), app.ServerLink())
}
