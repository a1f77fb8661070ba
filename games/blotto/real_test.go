package blotto

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"testing"

	"github.com/contender/contender/games/roster"
)

// realField reads a round of FiveThirtyEight's Battle for Riddler Nation, which is not ours to ship.
func realField(tb testing.TB, g *game, round int) []Entry {
	tb.Helper()
	path := fmt.Sprintf("../../../shared/fields/riddler-%d.csv", round)
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		tb.Skipf("%s is absent", path)
	}
	return readField(tb, g, path)
}

func readField(tb testing.TB, g *game, path string) []Entry {
	tb.Helper()
	file, err := roster.Open(path, roster.Options{})
	if err != nil {
		tb.Fatal(err)
	}
	entrants, err := roster.Read[Entry](file, g)
	if err != nil {
		tb.Fatal(err)
	}
	return entrants.Entries()
}
