// Package limit states the sizes past which contender refuses work, so that a
// slip of the keyboard or an endless input fails at once instead of filling memory.
package limit

import "fmt"

// The limits, each well above real use.
const (
	FileBytes     = 256 << 20 // an entry file
	LineBytes     = 1 << 20   // one row of it
	WorkbookBytes = 512 << 20 // a workbook, unpacked
	WorkbookRatio = 200       // its unpacked size over its packed size, once it is large
	Columns       = 16_384    // cells in a row of an entry file
	SettingsBytes = 1 << 20   // a rules or experiment file
	Entries       = 2_000_000 // rows of a file, and entries of pooled fields
	Repeats       = 10_000_000
	Population    = 1_000_000 // over all islands
	Generations   = 10_000_000
	Groups        = 10_000 // drawn for each entrant of a staged tournament
	Seasons       = 10_000 // of a league
	HeadToHead    = 1000   // entrants in a head-to-head table
	PageRows      = 10_000 // of a table in a page, since a browser struggles with more
	Islands       = 1000
	Archive       = 100_000     // past champions, and likewise a yardstick's entries
	Selection     = 1000        // entries that compete to be a parent
	Events        = 100_000_000 // of a gladiatorial generation
	Genomes       = 20_000_000  // that are listed and tried one by one
	Finalists     = 1000
	Portfolio     = 100
	Outlooks      = 10_000 // entries in one forecast
	Workers       = 4096
	Towns         = 1000
	Soldiers      = 1_000_000_000
	TownValue     = 1_000_000_000_000 // so that a match's points are exact in a float64
	Decimals      = 400               // places in a fraction of a soldier
	Genes         = 1000              // numbers or letters in a ready-made entry
	Gene          = 1_000_000_000     // the size of such a number
	Alphabet      = 256
	Slots         = 200
	HighestThrow  = 100_000_000
	Throws        = 100_000 // in a match; times itself and HighestThrow, it must fit in 63 bits
	ShieldFactor  = 1000
	Turns         = 1_000_000  // of a fight
	Range         = 1000       // preferred, and the mean and deviation of the starting one
	Arms          = 1000       // of an experiment, after its sweep
	Runs          = 1_000_000  // of an experiment, over all arms
	Measures      = 200        // of an experiment, and likewise its fields, claims and charts
	Recorded      = 10_000_000 // numbers in the histories of one run of each of its arms
)

// Check returns an error that names what, unless n is from least to most.
func Check(what string, n, least, most int) error {
	if n < least || n > most {
		return fmt.Errorf("%s must be from %d to %d, not %d", what, least, most, n)
	}
	return nil
}
