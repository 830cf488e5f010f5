package bot

import (
	"bytes"
	"encoding/json"
	"testing"
)

// An exportedResult is a result's line of the export.
type exportedResult struct {
	Type, Guild, Player             string
	Day, First, Best, Hints, Points int
}

// exported returns the results in a database that no bot has open.
func exported(t testing.TB, database string) []exportedResult {
	t.Helper()
	var out bytes.Buffer
	if err := Export(t.Context(), database, &out); err != nil {
		t.Fatal(err)
	}
	var results []exportedResult
	for line := range bytes.Lines(out.Bytes()) {
		var r exportedResult
		if err := json.Unmarshal(line, &r); err != nil {
			t.Fatal(err)
		}
		if r.Type == "result" {
			results = append(results, r)
		}
	}
	return results
}
