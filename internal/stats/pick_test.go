package stats

import "testing"

func TestPickSkipsEmptyWeightsAndGivesTheLastTheRest(t *testing.T) {
	for point, want := range map[float64]int{0: 1, 0.24: 1, 0.25: 3, 0.74: 3, 0.75: 4, 0.99: 4} {
		if got := PickWeight([]float64{0, 0.25, 0, 0.5, 0.2}, point); got != want {
			t.Errorf("point %v picks %d, want %d", point, got, want)
		}
	}
}
