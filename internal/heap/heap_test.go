package heap

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"testing"
)

func percent() uint64 {
	sample := []metrics.Sample{{Name: "/gc/gogc:percent"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

func TestOnlyAnOwnedHeapIsTunedAndOnlyUntilItIsCollected(t *testing.T) {
	const theirs = 5000 // so high that nothing here sets off a collection
	defer debug.SetGCPercent(debug.SetGCPercent(theirs))
	defer func() { owned = false }()
	if Expect(64 << 20); percent() != theirs {
		t.Errorf("in a library, the percentage became %d", percent())
	}
	t.Setenv("GOGC", "5000")
	Own()
	if Expect(64 << 20); percent() != theirs {
		t.Errorf("with GOGC set, the percentage became %d", percent())
	}
	t.Setenv("GOGC", "")
	Own()
	if Expect(1 << 40); percent() != 6400 {
		t.Errorf("the percentage is %d, want 6400", percent())
	}
	for percent() != usualPercent { // the cleanup runs on another goroutine
		runtime.GC()
	}
}
