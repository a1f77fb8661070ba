// Package reuse sizes a solver's working slices, in the memory that they already have if there is room.
package reuse

import "slices"

// Zeros returns n zeros.
func Zeros[T any](s []T, n int) []T { return append(s[:0], make([]T, n)...) }

// Unset returns n elements for the caller to set.
func Unset[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

// Filled returns n copies of x.
func Filled[T any](s []T, n int, x T) []T {
	s = Unset(s, n)
	for i := range s {
		s[i] = x
	}
	return s
}
