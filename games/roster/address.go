package roster

import (
	"strings"

	"github.com/contender/contender/games/roster/internal/grid"
)

// address matches an e-mail address, generously: to publish one is worse than to shorten a name.
var address = pattern(`(?i)(mailto:)?("[^"]+"|[^\s@＠<>()\[\],;:"]+)[@＠][\pL\pM\d_-]+(\.[\pL\pM\d_-]+)*\.\pL[\pL\pM\d-]*`)

func holdsAddress(s string) bool {
	return (strings.IndexByte(s, '@') >= 0 || strings.Contains(s, "＠")) && address().MatchString(s)
}

// hideAddresses returns a message without the addresses that it quotes.
func hideAddresses(message string) string {
	if !holdsAddress(message) {
		return message
	}
	return address().ReplaceAllString(message, "[e-mail address]")
}

var emptyBrackets = pattern(`<\s*>|\(\s*\)|\[\s*\]`)

// splitAddress splits "Ada <ada@example.org>" into the name and the first address, in lower case.
func splitAddress(s string) (name, email string) {
	if !holdsAddress(s) {
		return s, ""
	}
	email = strings.TrimPrefix(strings.ToLower(address().FindString(s)), "mailto:")
	name = emptyBrackets().ReplaceAllString(address().ReplaceAllString(s, " "), " ")
	return grid.Trim(strings.Trim(strings.Join(strings.Fields(name), " "), `",;:/|- `)), email
}
