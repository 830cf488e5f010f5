package storage

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestStandingsAgreeWithASortedList(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	must(t, openTemp(t).Update(guild, func(tx *Tx) error {
		s := tx.Standings(Period{OneWeek, 5})
		tx.Standings(Period{OneWeek, 4}).Set(1, 9, 1)
		tx.Standings(Period{OneWeek, 6}).Set(1, 9, 1)
		var list []Standing // in order of arrival
		for range 500 {
			player, score := PlayerID(random.IntN(30)), random.IntN(6)
			s.Set(player, score, tx.NextOrder())
			if !slices.Contains(list, Standing{Player: player, Score: score}) {
				list = append(list, Standing{Player: player, Score: score})
				list = slices.DeleteFunc(list, func(r Standing) bool { return r.Score == 0 || r.Player == player && r.Score != score })
			}
			want := slices.SortedStableFunc(slices.Values(list), func(a, b Standing) int { return b.Score - a.Score })
			for i := range want {
				want[i].Rank = 1 + slices.IndexFunc(want, func(r Standing) bool { return r.Score == want[i].Score })
				if got, _ := s.Of(want[i].Player); got != want[i] {
					t.Errorf("got %v, want %v", got, want[i])
				}
			}
			skip := random.IntN(len(want) + 1)
			if got := slices.Collect(s.Rows(skip)); !slices.Equal(got, want[skip:]) || s.Len() != len(want) {
				t.Errorf("after %d of %d: got %v, want %v", skip, s.Len(), got, want[skip:])
			}
		}
		return nil
	}))
}
