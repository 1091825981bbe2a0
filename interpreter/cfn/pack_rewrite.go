package cfn

import (
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/document"
	"github.com/purser-iac/purser/interpreter/function"
	builtin "github.com/purser-iac/purser/natives/cfn"
)

// rewrite packages a snippet that is written in the instance's scope. The result may be a removal.
func (in *instance) rewrite(s *snippet) (result *snippet, err error) {
	if in == nil {
		return s, nil
	}
	text, _ := s.Text()
	if err := in.spend(snippetCost+len(text), s.Position); err != nil || s.Kind == function.Scalar {
		return s, err
	}
	if in.depth-in.base > document.MaxDepth || in.depth > maxRewrites {
		return nil, tooDeep(s.Position)
	}
	in.depth++
	if isCall(s) {
		result, err = in.rewriteCall(s)
	} else {
		result, err = in.rewriteData(s)
	}
	in.depth--
	return result, err
}

func (in *instance) rewriteData(s *snippet) (*snippet, error) {
	if !isPlain(s.Entries) {
		pairs, err := in.expand(s.Entries)
		if err != nil {
			return nil, err
		}
		s = newMap(s.Position, pairs...)
	}
	result, err := mapParts(s, in.rewrite)
	if err != nil || result == s {
		return result, err
	}
	result.Items = slices.DeleteFunc(result.Items, isRemoval)
	result.Entries = slices.DeleteFunc(result.Entries, func(p pair) bool { return isRemoval(p.Value) })
	return result, nil
}

// text packages a snippet that must give a string.
func (in *instance) text(s *snippet, what string) (string, error) {
	packaged, err := in.rewrite(s)
	if err != nil {
		return "", err
	}
	text, ok := textOf(packaged)
	if !ok {
		return "", catalog.Errorf(s.Position, "%s must be a string, not %s", what, describe(packaged))
	}
	return text, nil
}

func (in *instance) rewriteCall(s *snippet) (*snippet, error) {
	call := s.Entries[0]
	switch call.Key {
	case "Ref":
		return in.rewriteRef(s, false)
	case "Fn::GetAtt":
		return in.rewriteGetAtt(s)
	case "Fn::Sub":
		return in.rewriteSub(s)
	case "Fn::If":
		return in.rewriteIf(s, in.rewrite)
	case "Fn::And", "Fn::Or", "Fn::Not":
		_, packaged, err := in.test(s)
		return packaged, err
	case "Fn::FindInMap":
		return in.rewriteFindInMap(s)
	case "Fn::Split":
		return withArguments(s, in.rewriteAsText)
	case "Fn::Length", "Fn::ToJsonString": // their list is one argument
		return mapParts(s, in.rewrite)
	case "Fn::Join":
		return in.join(s)
	case "Fn::Select":
		return in.selectItem(s)
	case "Fn::Merge":
		return in.mergeCall(s)
	case "Fn::Invoke":
		return in.invoke(call)
	case "Fn::InsertFile", "Rain::Embed":
		return in.insertFile(call)
	case "Rain::Include":
		return in.include(call, in.rewrite)
	case "Rain::Env":
		return in.variable(call)
	case "Rain::Constant":
		return in.constantCall(call, in.rewrite)
	case "Rain::S3", "Rain::S3Http":
		return in.upload(s)
	}
	return withArguments(s, in.rewrite)
}

// withArguments packages each argument of a call in its place, so that none is removed.
func withArguments(call *snippet, rewrite rewriter) (*snippet, error) {
	return mapParts(call, func(argument *snippet) (*snippet, error) {
		if isList(argument) {
			return mapParts(argument, rewrite)
		}
		return rewrite(argument)
	})
}

// rewriteVariables packages a map whose keys stay, even with AWS::NoValue: without one, the call would be another.
func (in *instance) rewriteVariables(s *snippet) (*snippet, error) {
	if isMap(s) && isPlain(s.Entries) {
		return mapParts(s, in.rewrite)
	}
	return in.rewrite(s)
}

// rewriteAsText is rewrite that leaves unsplit the string of a list parameter.
func (in *instance) rewriteAsText(s *snippet) (*snippet, error) {
	if name, _ := callOf(s); name == "Ref" {
		return in.rewriteRef(s, true)
	}
	return in.rewrite(s)
}

func (in *instance) rewriteRef(s *snippet, asText bool) (*snippet, error) {
	written := s.Entries[0].Value
	s, err := mapParts(s, in.rewrite)
	if err != nil {
		return nil, err
	}
	if name, ok := refOf(s); ok {
		if found, err := in.writerOf(written).ref(name, asText, s.Entries[0].Position); found != nil || err != nil {
			return found, err
		}
	}
	return s, nil
}

// rewriteGetAtt gives the form [A, B.C]. What has no such form stays, for evaluation to refuse.
func (in *instance) rewriteGetAtt(s *snippet) (*snippet, error) {
	written := itemsOf(s.Entries[0].Value)
	s, err := withArguments(s, in.rewrite)
	if err != nil {
		return nil, err
	}
	at, argument := s.Entries[0].Position, s.Entries[0].Value
	var steps []string
	for _, item := range itemsOf(argument) {
		if text, ok := textOf(item); ok {
			steps = append(steps, text)
		}
	}
	var name string
	var attribute *snippet
	if len(steps) == len(itemsOf(argument)) && (len(steps) > 1 || !isList(argument)) {
		owner, rest, _ := cutAttribute(strings.Join(steps, "."))
		if owner == "" || rest == "" {
			return s, nil
		}
		name, attribute = owner, newText(rest, at)
	} else if len(argument.Items) > 1 {
		name, _ = textOf(argument.Items[0])
		if attribute = argument.Items[1]; len(argument.Items) > 2 {
			attribute = newCall("Fn::Join", newList(at, newText(".", at), newList(at, argument.Items[1:]...)), at)
		}
	}
	if name == "" {
		return s, nil
	}
	if found, err := in.writerOf(written[0]).getAtt(name, attribute, at); found != nil || err != nil {
		return found, err
	}
	return newCall("Fn::GetAtt", newList(at, newText(name, at), attribute), at), nil
}

func (in *instance) rewriteFindInMap(s *snippet) (*snippet, error) {
	packaged, err := withArguments(s, in.rewriteVariables)
	if err != nil {
		return nil, err
	}
	at, written, items := s.Entries[0].Position, itemsOf(s.Entries[0].Value), operands(packaged)
	if len(items) == 0 || in.isRoot() {
		return packaged, nil
	}
	name, _ := textOf(items[0])
	owner, _, err := in.lookUpName(mappingsSection, written[0], name)
	if owner == nil {
		return packaged, err
	}
	items = slices.Clone(items)
	items[0] = newText(owner.scope.Prefix+name, at)
	return newCall("Fn::FindInMap", newList(at, items...), at), nil
}

// open returns what a snippet stands for, with nothing inside it packaged yet: the content of an included file, a
// constant, the branch of a decided Fn::If, or maps that are merged. Any other call stays.
func (in *instance) open(s *snippet) (*snippet, error) {
	name, _ := callOf(s)
	if in == nil || name == "" {
		return s, nil
	}
	call := s.Entries[0]
	if text, _ := refOf(s); strings.HasPrefix(text, "Const::") {
		return in.constant(strings.TrimPrefix(text, "Const::"), call.Position, in.open)
	}
	switch name {
	case "Rain::Include":
		return in.include(call, in.open)
	case "Rain::Constant":
		return in.constantCall(call, in.open)
	case "Fn::Merge":
		return in.openMerge(s)
	case "Fn::If":
		if branch, err := in.decided(s); branch != s || err != nil {
			if err != nil || isRemoval(branch) {
				return branch, err
			}
			return in.open(branch)
		}
	}
	return s, nil
}

// decided returns the unpackaged branch of a Fn::If that is decided, and any other snippet as it is.
func (in *instance) decided(s *snippet) (*snippet, error) {
	for in != nil {
		name, argument := callOf(s)
		if name != "Fn::If" || len(argument.Items) != 3 {
			break
		}
		c, err := in.ifCondition(argument.Items[0])
		if err != nil || c.truth == builtin.Undecided {
			return s, err
		}
		if s = c.branch(argument); isNoValue(s) {
			return removal(s), nil
		}
	}
	return s, nil
}
