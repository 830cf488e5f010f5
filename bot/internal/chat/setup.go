package chat

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/storage"
)

func (c *Chat) setup(r request) (discord.Reply, error) {
	settings, err := readSettings(r)
	if err != nil {
		return discord.Reply{}, err
	}
	if err := c.checkChannel(r, settings.Channel); err != nil {
		return say("Nothing was changed. " + c.channelProblem(r, settings.Channel, err)), nil
	}
	if sandbox := settings.Sandbox; sandbox != nil && *sandbox != 0 {
		if err := c.checkSandbox(r, *sandbox); err != nil {
			return say("Nothing was changed. " + c.channelProblem(r, *sandbox, err)), nil
		}
	}
	before, err := c.league.Servers.Status(r.caller.Guild)
	if err != nil {
		return discord.Reply{}, err
	}
	if old := before.Today.Channel; old != 0 && old != settings.Channel {
		settings.Repost = errors.Is(c.checkChannel(r, old), discord.ErrNoChannel)
	}
	if err := c.league.Servers.Setup(r.caller, settings); err != nil {
		return discord.Reply{}, err
	}
	after, err := c.league.Servers.Status(r.caller.Guild)
	if err != nil {
		return discord.Reply{}, err
	}
	return say("✅ "+schedule(after.Server), c.pingWarning(r, after.Server), dayStatus(after), queueStatus(after.Queue)), nil
}

func readSettings(r request) (league.Settings, error) {
	channel, _ := r.ChannelOption("channel")
	s := league.Settings{Channel: storage.ChannelID(channel)}
	if typed, ok := r.Text("time"); ok {
		minutes, err := parsePostTime(typed)
		if err != nil {
			return s, err
		}
		s.PostTime = &minutes
	}
	if role, ok := r.Role("role"); ok {
		if uint64(role) == uint64(r.Guild) { // @everyone, which stands for no ping
			role = 0
		}
		s.Role = new(storage.RoleID(role))
	}
	if sandbox, ok := r.ChannelOption("sandbox"); ok {
		s.Sandbox = new(storage.ChannelID(sandbox))
	}
	if closing, _ := r.Bool("close_sandbox"); closing {
		if s.Sandbox != nil {
			return s, league.Refusal("Give `sandbox` to open the sandbox, or `close_sandbox` to close it, but not both. Nothing was changed.")
		}
		s.Sandbox = new(storage.ChannelID(0))
	}
	var err error
	if typed, ok := r.Text("timezone"); ok {
		s.Zone, err = parseZone(typed)
	}
	return s, err
}

// parsePostTime returns minutes after midnight.
func parsePostTime(typed string) (int, error) {
	text := strings.ToLower(strings.Join(strings.Fields(typed), ""))
	for _, layout := range []string{"15:04", "15.04", "15h04", "1504", "15", "15h", "3:04pm", "3.04pm", "3pm"} {
		if t, err := time.Parse(layout, text); err == nil {
			return t.Hour()*60 + t.Minute(), nil
		}
	}
	return 0, league.Refusal(typedCode(typed) + " is not a time of day. Write it like `09:00`, `18:30` or `6:30pm`. Nothing was changed.")
}

func (c *Chat) checkChannel(r request, channel storage.ChannelID) error {
	return c.discord.CheckChannel(r.ctx, r.Guild, discord.ChannelID(channel), false)
}

// checkSandbox also asks for what threads need.
func (c *Chat) checkSandbox(r request, channel storage.ChannelID) error {
	return c.discord.CheckChannel(r.ctx, r.Guild, discord.ChannelID(channel), true)
}

// FaultOf returns what an error from Discord says about a channel, if anything.
func FaultOf(err error) storage.Fault {
	if _, ok := errors.AsType[*discord.PermissionError](err); ok {
		return storage.ChannelForbidden
	}
	if errors.Is(err, discord.ErrNoChannel) {
		return storage.ChannelDeleted
	}
	return ""
}

// channelProblem tells an admin why the bot cannot use a channel, and how to mend that.
func (c *Chat) channelProblem(r request, channel storage.ChannelID, err error) string {
	if denied, ok := errors.AsType[*discord.PermissionError](err); ok {
		missing := denied.Missing
		if len(missing) == 0 {
			missing = []string{"View Channel"}
		}
		return fmt.Sprintf("The bot is missing **%s** in %s. Allow that under Edit Channel → Permissions, or pick another channel with `/drive-admin setup`.",
			strings.Join(missing, "**, **"), channelLink(channel))
	}
	if errors.Is(err, discord.ErrNoChannel) {
		return "The channel has been deleted. Pick another with `/drive-admin setup`; points, streaks and past days are kept."
	}
	c.log.Warn("cannot check a channel", "guild", r.Guild, "error", err)
	return fmt.Sprintf("Discord did not answer when the bot looked at %s. Try again in a moment.", channelLink(channel))
}
