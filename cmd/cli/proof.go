package cli

import (
	"cmp"
	"strings"

	"github.com/contender/contender/games"
)

// A proofScope says what a search of every genome holds for.
type proofScope struct {
	Covers string `json:"covers"`
	// LeavesOut names the legal entries that it says nothing about, if there are any.
	LeavesOut string `json:"leaves_out,omitempty"`
	// HoldsFor names the way of playing that it assumes, in a game with a choice.
	HoldsFor string `json:"holds_for,omitempty"`
}

// newProofScope describes a proof over a game's genomes, which may be known to settle all its entries.
func newProofScope[E any](game *games.Capabilities[E], settlesAll bool) proofScope {
	scope := proofScope{Covers: games.AllEntries, HoldsFor: game.Cost.PlayMethod}
	if !settlesAll && game.Genomes() != games.AllEntries {
		scope.Covers, scope.LeavesOut = game.Genomes(), cmp.Or(game.Info.OtherEntries, "other legal entries")
		if game.PlayerNamer != nil {
			players := game.PlayerNamer.Players()
			scope.LeavesOut += " (such as " + strings.Join(players[:min(len(players), 2)], ", ") + ")"
		}
	}
	return scope
}

// limits returns the words that follow "Proved", which are none if it holds without limit.
func (s proofScope) limits() (words string) {
	if s.LeavesOut != "" {
		words += " only among " + s.Covers
	}
	if s.HoldsFor != "" {
		words += " for the " + s.HoldsFor
	}
	return words
}

// caveat says what is left out, if anything is.
func (s proofScope) caveat() []string {
	if s.LeavesOut == "" {
		return nil
	}
	return []string{"That leaves out " + s.LeavesOut + ", which were not tried and may do far better."}
}
