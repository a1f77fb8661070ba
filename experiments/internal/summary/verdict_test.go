package summary

import (
	"testing"

	"github.com/contender/contender/experiments/internal/spec"
	"github.com/contender/contender/internal/stats"
)

func TestVerdicts(t *testing.T) {
	c := &spec.Claim{Above: 1, Below: 3}
	for _, test := range []struct {
		low, high float64
		want      Verdict
	}{
		{1.5, 2.5, Holds}, {0.5, 2, Inconclusive}, {2, 4, Inconclusive}, {0, 4, Inconclusive}, {1, 2, Inconclusive},
		{0, 0.9, DoesNotHold}, {3.1, 4, DoesNotHold}, {1, 1, DoesNotHold},
	} {
		if got := verdict(c, stats.Estimate{Low: test.low, High: test.high, Firm: true}); got != test.want {
			t.Errorf("%v to %v: got %s, want %s", test.low, test.high, got, test.want)
		}
	}
}
