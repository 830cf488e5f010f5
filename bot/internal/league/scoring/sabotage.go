package scoring

import (
	"iter"

	"clonedrive/bot/internal/league/calendar"
	"clonedrive/storage"
)

// SabotagePeriods are those that a day's gain counts towards. That of a player who saw the drive ahead decides no week or month.
func SabotagePeriods(day storage.DayNumber, date storage.Date, insider bool) (periods []storage.Period) {
	for span := storage.OneDay; span <= storage.OneMonth && (!insider || span == storage.OneDay); span++ {
		periods = append(periods, calendar.PeriodOf(span, day, date).Sabotage())
	}
	return periods
}

// Champions returns those of a period's rank 1 who have the highest total of sabotage in it.
func Champions(rows iter.Seq[storage.Standing], total func(storage.PlayerID) int) (champions []storage.Standing) {
	most := 0
	for row := range rows {
		if row.Rank > 1 {
			break
		}
		if gain := total(row.Player); gain > most {
			most, champions = gain, []storage.Standing{row}
		} else if gain == most {
			champions = append(champions, row)
		}
	}
	return champions
}
