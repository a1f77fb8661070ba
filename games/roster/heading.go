package roster

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// A role is what a heading says that its column holds.
type role int

const (
	unknownRole role = iota
	commentRole      // free text, and details that must not be taken for a name
	emailRole
	timeRole
	idRole
	givenNameRole
	familyNameRole
	nameRole
	totalRole
	rangeRole // the number that ends an entry, in a column of its own
	entryRole
	personRole // a name, by a word that could also head an entry or an id
	teamRole
	sizeRole
	linesRole
	divisionRole
	resultRole
)

// vocabulary lists each role's headings, without their spaces. A longer heading
// takes the first role, in this order, that has one of its words among the telling ones.
var vocabulary = [...]struct{ telling, whole string }{
	commentRole: {
		"why comment comments note notes remark remarks reason reasoning rationale explanation explain describe description feedback " +
			"phone telephone mobile kommentar bemerkung commentaire comentario comentarios",
		"address password ip ipaddress status command rules game seed schedule scoring 備考 备注 комментарий"},
	emailRole: {"email mail courriel correo", "emailaddress メール メールアドレス 邮箱 почта"},
	timeRole: {
		"timestamp zeitstempel horodateur time date datetime datum fecha",
		"when sent submitted received created updated submittedat createdat updatedat submittedon marcatemporal タイムスタンプ 日時 时间 дата"},
	idRole:         {"id", "no nr num number ref reference ticket index row entryno entrynumber 番号 编号"},
	givenNameRole:  {"", "firstname givenname forename vorname prénom"},
	familyNameRole: {"surname", "lastname familyname nachname apellido apellidos"},
	nameRole:       {"name nickname called heißt heisst appelles llamas", "shouldwecallyou shouldicallyou fullname names nom nombre nome naam navn namn nimi imię jméno 名前 氏名 姓名 名字 이름 имя"},
	totalRole:      {"total sum checksum summe gesamt somme suma totale totaal", "check 合計 合计 итого сумма"},
	rangeRole:      {"range distance", ""},
	entryRole: {
		"entry strategy allocation deployment distribution gene genes genome ship design skills lineup submission answer",
		"entries soldiers troops towns castles army plan strategie stratégie estrategia"},
	personRole: {
		"player entrant participant author contestant competitor student username",
		"who whoareyou pupil user person handle alias owner bot robot coach manager label submittedby spieler teilnehmer joueur jugador giocatore игрок"},
	teamRole:     {"", "team teamname équipe equipo"},
	sizeRole:     {"", "size codesize bytes sizebytes sizeinbytes"},
	linesRole:    {"", "lines loc linescode linecount codelines"},
	divisionRole: {"", "division"},
	resultRole: {"", "place rank position wins ties draws losses score points fitness weight rating battles played promoted " +
		"solo group groups wcsolo wcgroup final for against expected generation"},
}

var wholeHeadings, tellingWords = indexVocabulary()

func indexVocabulary() (whole, telling map[string]role) {
	whole, telling = map[string]role{}, map[string]role{}
	for r, list := range vocabulary {
		for _, word := range strings.Fields(list.telling) {
			whole[word], telling[word] = role(r), role(r)
		}
		for _, word := range strings.Fields(list.whole) {
			whole[word] = role(r)
		}
	}
	return whole, telling
}

var aside = pattern(`\([^)]*\)`)

// words returns the words and numbers of a text, in lower case.
func words(s string) []string {
	return strings.FieldsFunc(strings.ToLower(norm.NFC.String(s)), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// squash returns a text's words run together, so that "Score A" is "score_a".
func squash(s string) string { return strings.Join(words(s), "") }

// classify returns a heading's role, and whether the whole heading says so rather than one word of it.
func classify(heading string) (r role, exact bool) {
	if heading == "#" || heading == "№" {
		return idRole, true
	}
	if heading == "" || len(heading) > 500 || isDigits(heading) || holdsAddress(heading) {
		return unknownRole, false
	}
	if strings.Contains(heading, "(") {
		heading = aside().ReplaceAllString(heading, " ")
	}
	list := slices.DeleteFunc(words(heading), func(word string) bool {
		return among(word, "your the what is s please enter of my")
	})
	if r, ok := wholeHeadings[strings.Join(list, "")]; ok {
		return r, true
	}
	for _, word := range list {
		if told, ok := tellingWords[word]; ok && (r == unknownRole || told < r) {
			r = told
		}
	}
	return r, false
}

// among reports whether word is in a list of words with a space between each.
func among(word, list string) bool {
	return word != "" && strings.Contains(" "+list+" ", " "+word+" ")
}

func isTown(word string) bool { return among(word, "town castle battlefield city") }
