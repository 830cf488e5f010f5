package chat

import (
	"slices"
	"strings"

	"clonedrive/bot/internal/discord"
)

// A Command is a slash command with its code. It has a handler or subcommands.
// Names and options are a promise to users. Descriptions come from the catalogue,
// under "command." and the command's path.
type Command struct {
	Name        string
	Options     []discord.Option
	Subcommands []Command
	Admin       bool // Admin says that only admins may use it, and its subcommands.
	Public      bool // Public says that its reply is usually public.
	// Anywhere says that it works outside a server too, and on the player's own record where the game is not set up.
	Anywhere bool
	// WithoutBot says that in a server it is about that server, even one that has no game or no bot.
	WithoutBot bool
	Handle     Handler
	Suggest    func(Request) []discord.Choice
}

// Commands registers slash commands.
func (rt *Router) Commands(commands ...Command) {
	for _, c := range commands {
		rt.commands = append(rt.commands, rt.add(nil, c))
	}
}

// Registered lists the commands as Discord has to know them.
func (rt *Router) Registered() []discord.Command { return rt.commands }

func (rt *Router) add(parents []string, c Command) discord.Command {
	path := append(slices.Clip(parents), c.Name)
	describe := func(what string) (string, discord.Translations) {
		key := "command." + strings.Join(path, ".") + "." + what
		return rt.services.Catalogue.For("").Say(key), rt.services.Catalogue.Translations(key)
	}
	described := discord.Command{Name: c.Name, Admin: c.Admin, Public: c.Public, Anywhere: c.Anywhere}
	described.Description, described.Translations = describe("about")
	for _, o := range c.Options {
		o.Choices = slices.Clone(o.Choices)
		o.Description, o.Translations = describe(o.Name)
		for i, choice := range o.Choices {
			o.Choices[i].Name, o.Choices[i].Translations = describe(o.Name + "_" + choice.Value)
		}
		described.Options = append(described.Options, o)
	}
	for _, sub := range c.Subcommands {
		sub.Admin, sub.Anywhere = c.Admin, c.Anywhere
		described.Subcommands = append(described.Subcommands, rt.add(path, sub))
	}
	name := strings.Join(path, " ")
	if _, taken := rt.routes[name]; taken {
		panic("two features register the command " + name)
	}
	if c.Admin && c.Handle != nil {
		c.Handle = AdminOnly(c.Handle)
	}
	rt.routes[name] = c
	return described
}
