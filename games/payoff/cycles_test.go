package payoff

import (
	"context"
	"errors"
	"math"
	"testing"
)

func TestSetbacksAndCircles(t *testing.T) {
	// Rock, paper and scissors, then one that beats them all.
	m := Matrix{{0, -1, 1, -1}, {1, 0, -1, -1}, {-1, 1, 0, -1}, {1, 1, 1, 0}}
	for _, m := range []Matrix{m, m.InPairs()} {
		if circles, err := m.Circles(t.Context()); m.Setbacks() != 1.0/6 || circles != 0.25 || err != nil {
			t.Errorf("got %v setbacks and %v circles, %v", m.Setbacks(), circles, err)
		}
	}
	if circles, _ := m[:2].Circles(t.Context()); !math.IsNaN(circles) || !math.IsNaN(m[:1].Setbacks()) {
		t.Error("too few entries give a share")
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := m.Circles(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled count gives %v", err)
	}
}

func TestInPairsGoesByOwnPayoffs(t *testing.T) {
	// Ten rounds of the prisoner's dilemma: always defect, then tit for tat.
	m := Matrix{{10, 14}, {9, 30}}
	if m.Setbacks() != 1 || m.InPairs().Setbacks() != 0 {
		t.Errorf("got %v", m.InPairs())
	}
}
