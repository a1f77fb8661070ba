package conformance

import "time"

// Budgets are nanoseconds of a game's stated costs, so they buy the same work
// on every machine. A larger one finds rarer faults and makes a game's tests slower.
const (
	sampleBudget  = 2e6 // one sample of a pair's matches
	replayBudget  = 1e9 // playing one match again
	seatsBudget   = 2e9 // all the samples that compare seats
	expectBudget  = 5e8 // exact odds, and likewise Prepare and Advise
	batchBudget   = 1e6 // one entry against a batch
	listingBudget = 2e8 // scoring every genome, to check a proof
)

// mostListed is how many genomes of a listing are looked at.
const mostListed = 200_000

// Proofs and studies state no cost, so the clock ends them.
const (
	// workTime is how long one may run before its context ends. Only a slow one is left unfinished.
	workTime = 100 * time.Millisecond
	// stopTime is how long it then has to return, which is ample on a busy machine.
	stopTime = 30 * time.Second
)
