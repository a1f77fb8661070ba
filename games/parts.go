package games

// A PartScorer is a game whose match is a row of parts, such as towns, each of
// which pays whoever put more there. Its notation is each part's amount, joined by commas.
// A round robin's points then need no matches, and a page of results can tell every meeting.
type PartScorer[E any] interface {
	// Parts returns false if a match is not like that under these rules.
	Parts(entries []E) (Parts, bool)
}

// Parts are all that decides the points of matches among some entries.
type Parts struct {
	Name   string    // of one part, as "town"
	Values []float64 // what each pays
	// TieShare is the share of its value that a tied part pays each side.
	TieShare float64
	// Levels has, for each part, a small number from 0 for each entry. They are in the order of the amounts.
	Levels [][]int32
}
