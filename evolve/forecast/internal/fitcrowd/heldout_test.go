package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/contender/contender/evolve/forecast"
	"github.com/contender/contender/games"
	"github.com/contender/contender/games/blotto"
)

// A trial that fell back on the shipped fit would be tested on a field that it had seen.
func TestATrialKeepsItsOwnCrowdUnderAScript(t *testing.T) {
	stem := filepath.Join(t.TempDir(), "club")
	for extension, text := range map[string]string{
		".star": "soldiers = 6\nvalues = [1, 2, 3]\ndef legal(entry):\n    return entry[0] < 5\n",
		".csv":  "1,2,3\n0,3,3\n",
	} {
		if err := os.WriteFile(stem+extension, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	f, err := readField(stem + ".csv")
	if err != nil {
		t.Fatal(err)
	}
	only := f.entries[0]
	model := games.CrowdModel[blotto.Entry]{Worth: 20, Person: func(*games.Rand) (blotto.Entry, int) { return only, 0 }}
	modelled, err := forecast.Field(t.Context(), f.withCrowd(t.Context(), model, nil), nil, forecast.Options{})
	if err != nil || len(modelled) == 0 {
		t.Fatalf("%d entries, and error %v", len(modelled), err)
	}
	for _, entry := range modelled {
		if got := f.game.Format(entry); got != f.game.Format(only) {
			t.Fatalf("%s is from another crowd", got)
		}
	}
}
