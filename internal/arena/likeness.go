package arena

import (
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/text"
)

// A Likeness says what an entry comes to in play.
type Likeness struct {
	// AsBuilt is the entry as a [games.Normaliser] gives it, if that is written otherwise.
	AsBuilt string `json:"as_built,omitempty"`
	// SameAs is the first entry of the field that plays exactly as it does, if any.
	SameAs string `json:"same_as,omitempty"`
	// SameAsName is that entrant's name, for a caller who knows it to fill in.
	SameAsName string `json:"same_as_name,omitempty"`
}

// Likenesses compares each of some entries with a field, which may be empty.
func Likenesses[E any](game *games.Capabilities[E], entries, field []E) []Likeness {
	built := game.Format
	if game.Normaliser != nil {
		built = func(entry E) string { return game.Format(game.Normaliser.Normalise(entry)) }
	}
	likenesses, unmatched := make([]Likeness, len(entries)), map[string][]int{}
	for i, entry := range entries {
		notation := built(entry)
		if unmatched[notation] = append(unmatched[notation], i); notation != game.Format(entry) {
			likenesses[i].AsBuilt = notation
		}
	}
	for _, other := range field {
		notation := built(other)
		for _, i := range unmatched[notation] {
			likenesses[i].SameAs = game.Format(other)
		}
		delete(unmatched, notation)
	}
	return likenesses
}

// Remarks says it of an entry in a sentence, or in none if there is nothing to say.
func (l Likeness) Remarks(entry string) []string {
	built, same := " is built as "+l.AsBuilt, " plays exactly as "+l.SameAs+" in the field"
	if l.SameAsName != "" {
		same = " plays exactly as " + text.Quote(l.SameAsName) + " in the field"
	}
	switch {
	case l.AsBuilt != "" && l.SameAs != "":
		return []string{entry + built + ", and" + same + "."}
	case l.AsBuilt != "":
		return []string{entry + built + "."}
	case l.SameAs == entry && l.SameAsName == "":
		return []string{entry + " is already in the field."}
	case l.SameAs != "":
		return []string{entry + same + "."}
	}
	return nil
}
