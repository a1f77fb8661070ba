// Package progress divides the reporting of a piece of work among its steps.
package progress

import "sync"

// A Func is told the share of some work that is done, from 0 to 1, by one
// goroutine at a time. It may be nil.
type Func func(share float64)

// Report tells f, unless it is nil.
func (f Func) Report(share float64) {
	if f != nil {
		f(share)
	}
}

// Part returns the Func of a step that makes up the given stretch of the work.
func (f Func) Part(from, to float64) Func {
	if f == nil {
		return nil
	}
	return func(share float64) { f(min(from+float64(share*(to-from)), to)) }
}

// Step returns the Func of step i of n equal ones.
func (f Func) Step(i, n int) Func { return f.Part(float64(i)/float64(n), float64(i+1)/float64(n)) }

// Split returns a Func for each of some steps, which are done in order and weighed by their costs.
func (f Func) Split(costs ...float64) []Func {
	parts := make([]Func, len(costs))
	var total, before float64
	for _, cost := range costs {
		total += cost
	}
	for i := 0; i < len(costs) && total > 0; i++ {
		parts[i] = f.Part(before/total, (before+costs[i])/total)
		before += costs[i]
	}
	return parts
}

// Counter returns a function that counts finished work out of a total and
// reports it. Many goroutines may call that at once.
//
// Inlined into a generic function, its two closures can get each other's names
// in different packages, and Go 1.26's linker then calls the wrong one.
//
//go:noinline
func (f Func) Counter(total int) func(work int) {
	if f == nil || total == 0 {
		return func(int) {}
	}
	var mu sync.Mutex
	done := 0
	return func(work int) {
		mu.Lock()
		defer mu.Unlock()
		done += work
		f(float64(done) / float64(total))
	}
}
