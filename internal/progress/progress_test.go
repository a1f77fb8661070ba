package progress

import (
	"slices"
	"testing"
)

func TestStepsAddUpToTheWhole(t *testing.T) {
	var told []float64
	parts := Func(func(share float64) { told = append(told, share) }).Split(1, 0, 3)
	parts[0].Step(1, 2).Report(1)
	parts[1].Report(0.5)
	count := parts[2].Counter(3)
	count(1)
	count(2)
	if want := []float64{0.25, 0.25, 0.5, 1}; !slices.Equal(told, want) {
		t.Errorf("told %v, want %v", told, want)
	}
}

func TestNilIsToldNothing(t *testing.T) {
	part := Func(nil).Split(1, 2)[1].Step(0, 3)
	part.Report(1)
	part.Counter(2)(1)
	if part != nil {
		t.Error("a part of nothing is something")
	}
}
