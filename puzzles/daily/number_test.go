package daily

import (
	"slices"
	"testing"
	"time"
)

func TestANumberIsLiveFromItsFirstOpeningToItsLastClose(t *testing.T) {
	for now, want := range map[string][]Number{
		"2027-01-06T09:59:59Z": {10, 9, 8}, "2027-01-06T10:00:00Z": {11, 10, 9, 8}, "2027-01-06T17:59:59Z": {11, 10, 9, 8}, "2027-01-07T03:00:00+09:00": {11, 10, 9},
	} {
		at, _ := time.Parse(time.RFC3339, now)
		if got := LiveAt(at); !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", now, got, want)
		}
	}
}
