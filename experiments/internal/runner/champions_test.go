package runner

import (
	"testing"

	"github.com/contender/contender/experiments/internal/store"
)

func TestCycling(t *testing.T) {
	// Rock, paper and scissors, then one that beats them all.
	table := &store.ChampionMatrix{Edges: [][]store.Number{{0, -1, 1, -1}, {1, 0, -1, -1}, {-1, 1, 0, -1}, {1, 1, 1, 0}}}
	if setbacks, circles := setbacks(table), circles(table); setbacks != 1.0/6 || circles != 0.25 {
		t.Errorf("got %v setbacks and %v circles", setbacks, circles)
	}
}
