package scheduler

import (
	"cmp"
	"context"
	"errors"

	"clonedrive/bot/internal/discord"
	"clonedrive/bot/internal/league"
	"clonedrive/storage"
)

var errRoleBarred = errors.New("the bot may not give or take the role; /drive-admin status says why")

// passRole gives the champions' role to those who have earned it, and takes it from the others.
func (s *server) passRole(ctx context.Context, agenda league.Agenda) {
	if agenda.NextRoleChange != s.lastRoleChange {
		s.lastRoleChange = agenda.NextRoleChange
		delete(s.retries, passingRole)
	}
	if agenda.NextRoleChange != (storage.RoleChange{}) {
		s.try(passingRole, func() error { return s.changeRoles(ctx) })
	}
}

// changeRoles gives or takes the role for a few players.
func (s *server) changeRoles(ctx context.Context) (failure error) {
	changes, err := s.League.RoleChanges(s.guild)
	if err != nil {
		return err
	}
	byRole := map[storage.RoleID]discord.RoleObstacles{}
	for _, change := range changes {
		// Ask before trying: refused requests count towards a ban, and the role may have gained powers since the setup.
		obstacles, known := byRole[change.Role]
		if !known {
			obstacles, err = s.Discord.RoleObstacles(ctx, discord.GuildID(s.guild), discord.RoleID(change.Role))
			if errors.Is(err, discord.ErrNoRole) {
				return s.League.DropRole(s.guild, change.Role)
			} else if err != nil {
				return err
			}
			byRole[change.Role] = obstacles
		}
		obstacles.Powerful = obstacles.Powerful && change.Give
		barred := obstacles != discord.RoleObstacles{}
		err = s.changeRole(ctx, change, barred)
		if err != nil && !errors.Is(err, errRoleBarred) && discord.Temporary(err) {
			return err
		}
		if err != nil && !barred {
			byRole[change.Role] = discord.RoleObstacles{Forbidden: true} // The other players would fare no better.
		}
		if err := s.League.RoleChangeTried(s.guild, change, err == nil); err != nil {
			return err
		}
		if change.Failed { // A first failure needs no retry: it wakes the scheduler for the changes behind it.
			failure = cmp.Or(failure, err)
		}
	}
	return failure
}

// changeRole looks before it acts: an earlier try may have got through, and a role that was never given needs no taking.
func (s *server) changeRole(ctx context.Context, change storage.RoleChange, barred bool) error {
	if barred && change.Give {
		return errRoleBarred
	}
	guild, user, role := discord.GuildID(s.guild), discord.UserID(change.Player), discord.RoleID(change.Role)
	if needed, err := s.Discord.RoleNeedsChange(ctx, guild, user, role, change.Give); err != nil || !needed {
		return err
	}
	if barred {
		return errRoleBarred
	}
	return s.Discord.SetRole(ctx, guild, user, role, change.Give)
}
