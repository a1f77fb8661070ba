package console

import "regexp"

// flagOfField gives the flag for each field that a library's message may name.
var flagOfField = map[string]string{
	// games
	"Set": "--rules", "Settings": "--set",
	// roster
	"Sheet": "--sheet", "Columns": "--columns", "NameColumn": "--name-column", "Header": "--header",
	"Encoding": "--encoding", "Decimal": "--decimal", "Keep": "--keep", "Strict": "--strict", "Deadline": "--deadline",
	// tournament
	"Schedule": "--schedule", "Scoring": "--scoring", "Repeats": "--repeats", "Groups": "--groups",
	"Subject": "--subject", "Seasons": "--seasons", "Divisions": "--divisions", "Odds": "--odds", "Replays": "--replays",
	"Tiebreaks": "--tiebreak", "Renames": "--rename",
	// evolve and experiments
	"Folder": "--out", "Out": "--out", "Seed": "--seed", "Generations": "--generations", "Runs": "--runs", "Shard": "--shard",
	"Require": "--require", "Field": "--field", "GameFile": "--game",
}

// fieldMention matches Options.Field and Options.Field=value. It also matches
// what is in quotes, which is the user's own text, so as to pass over it.
var fieldMention = regexp.MustCompile(`"[^"\n]*"|\b(?:Options|RuleChoice)\.([A-Z]\w*)(=?)`)

// AsFlags rewrites a library's message for the command line, where
// Options.Keep=last is --keep last.
func AsFlags(message string) string {
	return fieldMention.ReplaceAllStringFunc(message, func(mention string) string {
		parts := fieldMention.FindStringSubmatch(mention)
		flag, ok := flagOfField[parts[1]]
		if !ok {
			return mention
		} else if parts[2] != "" {
			return flag + " "
		}
		return flag
	})
}
