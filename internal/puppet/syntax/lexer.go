package syntax

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/intern"
	"github.com/purser-iac/purser/internal/scan"
)

// usualTokens is enough for most manifests.
const usualTokens = 2048

// A tokenList is what the lexers of one file make. It ends with tEnd or tInvalid.
type tokenList struct {
	file     string
	tokens   []token
	warnings []catalog.Message
	// failure is what tInvalid stands for. It is reported only if the parser gets that far.
	failure *catalog.Error
	// complete counts the tokens before the one being read, of which a string's expressions are a part.
	complete int
	depth    int
}

// A lexer reads a file, or the text of a heredoc in it.
type lexer struct {
	*tokenList
	text   string
	pos    int
	cursor cursor
	// after is the token that decides what a slash or a brace means.
	after  kind
	braces int
	// lineIsBlank says that only white space has come since the line began.
	lineIsBlank bool
	// resume is where the next line starts if heredocs follow this one, and else 0.
	resume int
	tag    tagState
	// origin is set in a heredoc.
	origin *heredocOrigin
}

func newLexer(list *tokenList, text string) *lexer {
	return &lexer{tokenList: list, text: text, cursor: newCursor(text), lineIsBlank: true}
}

// tokenize fills the list from a manifest or a template.
func (list *tokenList) tokenize(text string, isTemplate bool) {
	l := newLexer(list, text)
	list.failure = catch(func() {
		l.checkEncoding()
		if isTemplate {
			l.templateText(false)
		}
		for l.settle(); l.pos < len(text); l.settle() {
			l.next()
		}
		if l.tag == inCode || l.tag == inExpression {
			l.fail(l.pos, "Unbalanced EPP tag: the template ends without a closing tag")
		}
	})
	if list.failure == nil {
		l.add(tEnd, "", len(strings.TrimRight(text, " \t\r\n")))
		return
	}
	list.tokens = append(list.tokens[:list.complete], token{kind: tInvalid})
}

// settle accepts the tokens read so far.
func (l *lexer) settle() {
	if l.complete < len(l.tokens) {
		l.complete = len(l.tokens)
		l.after = l.tokens[l.complete-1].kind
	}
}

func (l *lexer) checkEncoding() {
	for _, mark := range [...]struct{ bytes, name string }{
		{"\x00\x00\xfe\xff", "UTF-32"}, {"\xff\xfe\x00\x00", "UTF-32"}, {"\xef\xbb\xbf", "UTF-8"},
		{"\xfe\xff", "UTF-16"}, {"\xff\xfe", "UTF-16"},
	} {
		if strings.HasPrefix(l.text, mark.bytes) {
			l.fail(0, "Illegal %s byte order mark (BOM) [% X]: Puppet refuses a file that starts with one", mark.name,
				mark.bytes)
		}
	}
	if l.cursor.isASCII || utf8.ValidString(l.text) {
		return
	}
	for i, r := range l.text {
		if r == utf8.RuneError && !strings.HasPrefix(l.text[i:], "\uFFFD") {
			l.fail(i, "The file has an invalid byte sequence in UTF-8: byte 0x%02X", l.text[i])
		}
	}
}

// place returns the line and column in the file.
func (l *lexer) place(offset int) (line, column int) {
	line, column = l.cursor.seek(offset)
	if l.origin != nil {
		return l.origin.place(line, column)
	}
	return line, column
}

func (l *lexer) position(offset int) catalog.Position {
	line, column := l.place(offset)
	return catalog.Position{File: l.file, Line: line, Column: column}
}

func (l *lexer) fail(offset int, format string, args ...any) {
	err := catalog.Errorf(l.position(offset), format, args...).WithCode("syntax")
	if l.origin != nil { // Puppet counts these errors' lines from the top of the heredoc
		err = err.WithNote("in this heredoc", err.Position)
		err.Position.Line, err.Position.Column = l.cursor.seek(offset)
	}
	panic(err)
}

func (l *lexer) warn(text string) {
	l.warnings = append(l.warnings, catalog.Message{
		Level: catalog.LevelWarning, Code: "escape", Text: text, Position: l.position(l.pos),
	})
}

func (l *lexer) add(k kind, text string, offset int) {
	line, column := l.cursor.line+1, l.cursor.column+offset-l.cursor.offset+1
	if l.origin != nil || !l.cursor.reaches(offset) {
		line, column = l.place(offset)
	}
	if k == tVariable || k == tName {
		text = intern.Name(text)
	}
	if len(l.tokens) == cap(l.tokens) { // append would copy a long list many times
		l.tokens = slices.Grow(l.tokens, max(len(l.tokens), usualTokens))
	}
	l.tokens = append(l.tokens, token{kind: k, text: text, line: int32(line), column: int32(column)})
}

// take makes a token of the next bytes.
func (l *lexer) take(k kind, size int) {
	l.add(k, l.text[l.pos:l.pos+size], l.pos)
	l.pos += size
}

func (l *lexer) takeOperator(op Op) {
	l.take(tOperator, len(opTexts[op]))
	l.tokens[len(l.tokens)-1].op = op
}

func (l *lexer) peek(ahead int) byte { return byteAt(l.text, l.pos+ahead) }

func (l *lexer) sees(prefix string) bool { return strings.HasPrefix(l.text[l.pos:], prefix) }

// next reads a token, or what is left of white space and comments.
// A string, a heredoc and the end of a tag may give several tokens.
func (l *lexer) next() {
	c := l.text[l.pos]
	if c == ' ' && l.peek(1) > ' ' { // as between most tokens
		l.pos++
		c = l.text[l.pos]
	}
	for (c <= ' ' || c == '#' || c >= utf8.RuneSelf) && l.skipFiller(c) {
		if l.pos >= len(l.text) {
			return
		}
		c = l.text[l.pos]
	}
	first := l.lineIsBlank
	l.lineIsBlank = false
	switch {
	case isLowerOrUnderscore(c):
		l.bareWord()
	case c == '$':
		end := variableEnd(l.text, l.pos+1)
		l.add(tVariable, l.text[l.pos+1:end], l.pos)
		l.pos = end
	case c == '\'':
		l.singleQuoted()
	case c == '"':
		l.doubleQuoted()
	case isUpper(c):
		l.typeName()
	case isDigit(c):
		l.number()
	case c == '(' && first:
		l.take(tLineParen, 1)
	default:
		l.punctuation(c)
	}
}

// skipFiller passes some white space or a comment, if that comes next.
func (l *lexer) skipFiller(c byte) bool {
	switch {
	case c == '#':
		l.pos = lineEnd(l.text, l.pos)
	case c == ' ' || c == '\t' || c == '\r':
		l.pos = scan.SpacesEnd(l.text, l.pos+1)
	case c == '\n':
		l.pos++
		if l.resume > 0 {
			l.pos, l.resume = l.resume, 0
		}
		l.pos, l.lineIsBlank = scan.SpacesEnd(l.text, l.pos), true
	case c >= utf8.RuneSelf:
		r, size := utf8.DecodeRuneInString(l.text[l.pos:])
		if !isBlank(r) {
			return false
		}
		l.pos += size
	default:
		return false
	}
	return true
}

func lineEnd(text string, from int) int {
	if i := strings.IndexByte(text[from:], '\n'); i >= 0 {
		return from + i
	}
	return len(text)
}

func (l *lexer) punctuation(c byte) {
	switch c {
	case ',':
		l.take(tComma, 1)
	case '.':
		l.take(tDot, 1)
	case ';':
		l.take(tSemicolon, 1)
	case '?':
		l.take(tQuestion, 1)
	case '(':
		l.take(tParen, 1)
	case ')':
		l.take(tCloseParen, 1)
	case '[':
		if r, _ := utf8.DecodeLastRuneInString(l.text[:l.pos]); l.pos == 0 || r == '\n' || isBlankOrReturn(r) {
			l.take(tListStart, 1)
		} else {
			l.take(tBracket, 1)
		}
	case ']':
		l.take(tCloseBracket, 1)
	case '{':
		l.braces++
		if l.after == tQuestion {
			l.take(tSelectorBrace, 1)
		} else {
			l.take(tBrace, 1)
		}
	case '}':
		l.braces--
		l.take(tCloseBrace, 1)
	case ':':
		switch {
		case l.peek(1) != ':':
			l.take(tColon, 1)
		case isUpper(l.peek(2)):
			l.typeName()
		default:
			l.bareWord()
		}
	case '@':
		switch l.peek(1) {
		case '@':
			l.take(tAtAt, 2)
		case '(':
			l.heredoc()
		default:
			l.take(tAt, 1)
		}
	case '/':
		l.slash()
	case '=':
		l.equalsSign()
	default:
		l.operator()
	}
}

func (l *lexer) equalsSign() {
	switch l.peek(1) {
	case '>':
		l.take(tFatArrow, 2)
	case '=':
		l.takeOperator(OpEqual)
	case '~':
		l.takeOperator(OpMatch)
	default:
		l.takeOperator(opAssign)
	}
}

// operator reads the longest operator that comes next.
func (l *lexer) operator() {
	switch {
	case l.sees("+>"):
		l.take(tPlusArrow, 2)
	case l.sees("<|"):
		l.take(tQuery, 2)
	case l.sees("<<|"):
		l.take(tExportedQuery, 3)
	case l.sees("|>>"):
		l.take(tCloseExportedQuery, 3)
	case l.sees("|>"):
		l.take(tCloseQuery, 2)
	case l.sees("|"):
		l.take(tPipe, 1)
	case l.tag != noTemplate && (l.sees("%>") || l.sees("-%>")):
		l.closeTag()
	default:
		for size := min(2, len(l.text)-l.pos); size > 0; size-- {
			if op, ok := operatorOf(l.text[l.pos : l.pos+size]); ok {
				l.takeOperator(op)
				return
			}
		}
		_, size := utf8.DecodeRuneInString(l.text[l.pos:])
		l.take(tOther, size)
	}
}

func operatorOf(text string) (Op, bool) {
	for op := range opTexts {
		if spelling := opTexts[op]; spelling[0] == text[0] && spelling == text {
			return Op(op), true
		}
	}
	return 0, false
}

func (l *lexer) slash() {
	if l.peek(1) == '*' {
		end := strings.Index(l.text[l.pos+2:], "*/")
		if end < 0 {
			l.fail(l.pos, "Unclosed multiline comment")
		}
		l.pos += end + 4
		return
	}
	if l.after.allowsRegexp() {
		for i := l.pos + 1; i < len(l.text); i++ {
			switch l.text[i] {
			case '\\':
				i++
			case '/':
				l.add(tRegexp, strings.ReplaceAll(l.text[l.pos+1:i], `\/`, "/"), l.pos)
				l.pos = i + 1
				return
			}
		}
	}
	l.takeOperator(OpDivide)
}

// variableEnd returns the end of the variable name at an offset, or that offset if there is none.
func variableEnd(text string, start int) int {
	end := scan.WordEnd(text, start)
	for strings.HasPrefix(text[end:], "::") && isWord(byteAt(text, end+2)) {
		end = scan.WordEnd(text, end+2)
	}
	return end
}

func (l *lexer) bareWord() {
	end, isName := l.pos, true
	for {
		start := end
		if strings.HasPrefix(l.text[end:], "::") {
			start += 2
		}
		if !isLowerOrUnderscore(byteAt(l.text, start)) {
			break
		}
		isName = isName && l.text[start] != '_'
		end = scan.WordEnd(l.text, start)
		for byteAt(l.text, end) == '-' {
			next := skip(l.text, end, func(c byte) bool { return c == '-' })
			if !isWord(byteAt(l.text, next)) {
				break
			}
			end, isName = scan.WordEnd(l.text, next), false
		}
	}
	switch {
	case end == l.pos:
		l.fail(l.pos+2, "Illegal fully qualified name: a name must follow '::'")
	case isName:
		l.take(keywordOrName(l.text[l.pos:end]), end-l.pos)
	default:
		l.take(tWord, end-l.pos)
	}
}

func (l *lexer) typeName() {
	end := scan.WordEnd(l.text, l.pos)
	for strings.HasPrefix(l.text[end:], "::") {
		if !isUpper(byteAt(l.text, end+2)) {
			l.fail(end+1, "Illegal class reference '%s': each segment of a qualified type name starts with a capital",
				l.text[l.pos:scan.WordEnd(l.text, end+2)])
		}
		end = scan.WordEnd(l.text, end+2)
	}
	l.take(tTypeName, end-l.pos)
}

// number reads the longest number that ends where a word ends.
func (l *lexer) number() {
	start := l.pos
	whole := skip(l.text, start, isDigit)
	fraction := whole
	if byteAt(l.text, whole) == '.' && isDigit(byteAt(l.text, whole+1)) {
		fraction = skip(l.text, whole+1, isDigit)
	}
	longest := exponentEnd(l.text, fraction)
	isHexadecimal := l.sees("0x") || l.sees("0X")
	if isHexadecimal && isHex(l.peek(2)) {
		longest = skip(l.text, start+2, isHex)
	}
	end := longest
	if !endsWord(l.text, end) {
		end = scan.WordEnd(l.text, fraction)
	}
	text := l.text[start:end]
	valid := end == longest && endsWord(l.text, end)
	switch {
	case isHexadecimal:
		if !valid {
			l.fail(start, "Not a valid hex number: '%s'", text)
		}
	case text[0] == '0' && len(text) > 1 && text[1] != '.':
		if !valid || !consistsOf(text, isOctal) {
			l.fail(start, "Not a valid octal number: '%s'", text)
		}
	case !valid && strings.IndexByte("eE.", byteAt(l.text, whole)) >= 0:
		l.fail(start, "Not a valid decimal number: '%s'", text)
	case !valid:
		l.fail(start, "Illegal number '%s'", text)
	}
	l.take(tNumber, end-start)
}

func exponentEnd(text string, from int) int {
	if byteAt(text, from)|0x20 != 'e' {
		return from
	}
	digits := from + 1
	if byteAt(text, digits) == '-' {
		digits++
	}
	if end := skip(text, digits, isDigit); end > digits {
		return end
	}
	return from
}

func endsWord(text string, offset int) bool {
	r, _ := utf8.DecodeRuneInString(text[offset:])
	return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r)
}
