//go:build !purego

package sunburn

import "testing"

// The other tests use the widest kernels that the CPU has.
func TestNarrowerKernels(t *testing.T) {
	if vectorBits < 512 {
		t.Skip("this CPU has no AVX-512")
	}
	vectorBits = 256
	defer func() { vectorBits = 512 }()
	TestKernelsMatchTheirTwins(t)
	TestBatchPlaysTheFightsThatPlayDoes(t)
}
