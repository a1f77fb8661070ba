package celltext

import (
	"strings"

	"github.com/contender/contender/games/roster/internal/grid"
)

// address matches an e-mail address, generously: to publish one is worse than to shorten a name.
var address = Pattern(`(?i)(mailto:)?("[^"]+"|[^\s@＠<>()\[\],;:"]+)[@＠][\pL\pM\d_-]+(\.[\pL\pM\d_-]+)*\.\pL[\pL\pM\d-]*`)

// HasAddress reports whether there is an e-mail address in s.
func HasAddress(s string) bool {
	return (strings.IndexByte(s, '@') >= 0 || strings.Contains(s, "＠")) && address().MatchString(s)
}

// HideAddresses returns a message without the addresses that it quotes.
func HideAddresses(message string) string {
	if !HasAddress(message) {
		return message
	}
	return address().ReplaceAllString(message, "[e-mail address]")
}

var emptyBrackets = Pattern(`<\s*>|\(\s*\)|\[\s*\]`)

// SplitAddress splits "Ada <ada@example.org>" into the name and the first address, in lower case.
func SplitAddress(s string) (name, email string) {
	if !HasAddress(s) {
		return s, ""
	}
	email = strings.TrimPrefix(strings.ToLower(address().FindString(s)), "mailto:")
	name = emptyBrackets().ReplaceAllString(address().ReplaceAllString(s, " "), " ")
	return grid.Trim(strings.Trim(strings.Join(strings.Fields(name), " "), `",;:/|- `)), email
}
