package syntax

type kind uint8

const (
	tEnd     kind = iota
	tInvalid      // stands where the lexer gave up
	tOther        // a character that means nothing

	tName
	tWord // a bare word that is no valid name, such as a-b
	tTypeName
	tVariable
	tNumber
	tRegexp
	tString
	tStringStart // the text before the first expression of a string
	tStringMiddle
	tStringEnd
	tHeredoc

	tRenderText
	tRenderStart
	tRenderEnd

	tBracket   // [ directly after something
	tListStart // [ after white space
	tCloseBracket
	tBrace
	tSelectorBrace // { after ?
	tCloseBrace
	tParen
	tLineParen // ( first on its line
	tCloseParen
	tQuery
	tCloseQuery
	tExportedQuery
	tCloseExportedQuery

	tOperator // see token.op
	tFatArrow
	tPlusArrow
	tDot
	tComma
	tColon
	tSemicolon
	tQuestion
	tPipe
	tAt
	tAtAt

	tBoolean

	// The keywords, which may also name attributes.
	tAnd
	tAttr
	tCase
	tClass
	tDefault
	tDefine
	tElse
	tElsif
	tFunction
	tIf
	tIn
	tInherits
	tNode
	tOr
	tPrivate
	tType
	tUndef
	tUnless
	// These two are keywords in task mode alone.
	tApply
	tPlan
)

type token struct {
	// text is the token's value: a string without its quotes and escapes, a variable without its dollar sign.
	text         string
	line, column int32
	kind         kind
	op           Op
}

func (t *token) is(op Op) bool { return t.kind == tOperator && t.op == op }

func (k kind) isKeyword() bool { return k >= tAnd }

func keywordOrName(word string) kind {
	switch word {
	case "and":
		return tAnd
	case "attr":
		return tAttr
	case "case":
		return tCase
	case "class":
		return tClass
	case "default":
		return tDefault
	case "define":
		return tDefine
	case "else":
		return tElse
	case "elsif":
		return tElsif
	case "function":
		return tFunction
	case "if":
		return tIf
	case "in":
		return tIn
	case "inherits":
		return tInherits
	case "node":
		return tNode
	case "or":
		return tOr
	case "private":
		return tPrivate
	case "true", "false":
		return tBoolean
	case "type":
		return tType
	case "undef":
		return tUndef
	case "unless":
		return tUnless
	}
	return tName
}

// allowsRegexp reports whether a slash after such a token opens a regular expression rather than divides.
func (k kind) allowsRegexp() bool {
	switch k {
	case tCloseParen, tCloseBracket, tCloseQuery, tCloseExportedQuery, tName, tWord, tTypeName, tVariable, tNumber,
		tBoolean, tRegexp, tString, tStringStart, tStringMiddle, tStringEnd, tHeredoc:
		return false
	}
	return true
}
