package limit

// The limits of a Moran process.
const (
	MoranPopulation = 100_000
	Selectivity     = 1e9 // its intensity times the span of the payoffs, past which rounding would decide
)
