package portable

import (
	"math"
	"testing"
)

func TestQuickExpIsNearlyExp(t *testing.T) {
	for x := -700.0; x < 700; x += 0.0731 {
		if got, want := QuickExp(x), Exp(x); math.Abs(got-want) > 5e-16*want {
			t.Fatalf("e^%v is %v, not %v", x, want, got)
		}
	}
	if QuickExp(0) != 1 || QuickExp(math.Inf(-1)) != 0 {
		t.Errorf("got %v and %v", QuickExp(0), QuickExp(math.Inf(-1)))
	}
}
