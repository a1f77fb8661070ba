package tournament

import (
	"fmt"
	"slices"
	"strings"

	"github.com/contender/contender/internal/text"
)

// findName returns the index of a name as a person might type it: exactly, or
// else in any case if that fits just one.
func findName(what, word string, names []string) (int, error) {
	word = strings.TrimSpace(word)
	if i := slices.Index(names, word); i >= 0 {
		return i, nil
	}
	alike := func(name string) bool { return strings.EqualFold(name, word) }
	if i := slices.IndexFunc(names, alike); i >= 0 && !slices.ContainsFunc(names[i+1:], alike) {
		return i, nil
	}
	const mostOffered = 12
	if _, near := text.Nearest(word, names); near || len(names) <= mostOffered {
		return 0, text.Unknown(what, word, names)
	}
	return 0, fmt.Errorf("unknown %s %s; names are as in the standings, such as %s", what, text.Quote(word), text.Quote(names[0]))
}

func (c *contest[E]) names() []string {
	names := make([]string, len(c.entries))
	for i := range names {
		names[i] = c.name(i)
	}
	return names
}

// findEntrant returns the entrant of this name, or else the first with this entry.
func (c *contest[E]) findEntrant(word string) (int, error) {
	i, err := findName("entrant", word, c.names())
	if err == nil {
		return i, nil
	}
	entry, notAnEntry := c.game.Parse(word)
	if notAnEntry != nil {
		return 0, err
	}
	wanted := c.game.Format(entry)
	if i := slices.IndexFunc(c.entries, func(e E) bool { return c.game.Format(e) == wanted }); i >= 0 {
		return i, nil
	}
	return 0, fmt.Errorf("nobody has entered %s; add it to the file", text.Quote(wanted))
}

func (c *contest[E]) findSubject() (int, error) {
	subject, err := c.findEntrant(c.Subject)
	if err != nil {
		return 0, fmt.Errorf("Options.Subject: %w", err)
	}
	return subject, nil
}

// teamNames returns the teams' names, then their first members', then their second members'.
func (c *contest[E]) teamNames(teams []team) []string {
	names := make([]string, 3*len(teams))
	for t, team := range teams {
		names[t], names[len(teams)+t], names[2*len(teams)+t] = team.name, c.name(team.members[0]), c.name(team.members[1])
	}
	return names
}
