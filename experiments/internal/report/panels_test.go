package report

import (
	"testing"

	"github.com/contender/contender/experiments/internal/spec"
	"github.com/contender/contender/internal/stats"
)

func TestBandsStopWhereValuesDo(t *testing.T) {
	var sample stats.Bounded
	sample.Add(0)
	sample.Add(1)
	for c, want := range map[spec.Column][2]bool{{}: {}, {Unsigned: true}: {true, false}, {Unit: "share of ships"}: {true, true}} {
		s := newSeries("", []stats.Bounded{sample}, c)
		if got := [2]bool{s.Low[0] == 0, s.High[0] == 1}; got != want {
			t.Errorf("%+v has a band from %v to %v", c, s.Low, s.High)
		}
	}
}
