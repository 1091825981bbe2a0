package puppet

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/rubytext"
	"github.com/purser-iac/purser/natives"
)

func fileResource(compat int) *natives.ResourceType {
	readOnly := firstItem(acceptIf("it is read-only", func(value.Value) bool { return false }))
	return &natives.ResourceType{
		Name: "file",
		Attributes: slices.Concat(
			declareAttributes(
				"provider checksum checksum_value owner seluser selrole seltype selrange validate_cmd validate_replacement",
				keyAttribute("path", acceptNormalPath),
				checkedAttribute("ensure", firstItem(acceptFileEnsure)),
				checkedAttribute("content", firstItem(acceptString)),
				checkedAttribute("target", firstItem(acceptIf("it must not be empty", hasSomeText))),
				checkedAttribute("group", firstItem(acceptIf("it must name a group", func(v value.Value) bool {
					return value.Truthy(v) && rubytext.ToS(v) != ""
				}))),
				checkedAttribute("mode", firstItem(acceptFileMode)),
				checkedAttribute("backup", acceptBackup),
				checkedAttribute("recurse", acceptWord("true false remote")),
				checkedAttribute("recurselimit", acceptCount("it must be a number", `^[0-9]+$`)),
				checkedAttribute("max_files", acceptMatch("it must be a number, or -1", `^([0-9]+|-1)$`)),
				checkedAttribute("ignore", acceptIf("it must be a string or an array", isIgnoreList)),
				checkedAttribute("links", acceptWord("follow manage")),
				checkedAttribute("sourceselect", acceptWord("first all")),
				checkedAttribute("staging_location", acceptNormalPath),
				checkedAttribute("source", eachItem(acceptFileSource)),
				checkedAttribute("source_permissions", acceptWord("use use_when_creating ignore")),
				checkedAttribute("selinux_ignore_defaults", acceptTrueOrFalse),
			),
			attributesLike(acceptBoolean, "replace force purge show_diff"),
			attributesLike(readOnly, "type ctime mtime"),
		),
		SplitTitle: splitFileTitle,
		Check:      func(i *natives.Instance) error { return checkFileResource(i, compat) },
		Relations:  fileRelations,
	}
}

// splitFileTitle drops the slashes at the end, except that of a root or a drive.
func splitFileTitle(title string) (catalog.Parameters, error) {
	if title == "" {
		return nil, errors.New(`No set of title patterns matched the title "".`)
	}
	name := strings.TrimRight(title, "/")
	if len(name) < len(title) && (name == "" || len(name) > 1 && strings.HasSuffix(name, ":")) {
		name = title[:len(name)+1]
	}
	implied := &struct { // in one allocation, since each file's title is split several times
		list [1]catalog.Parameter
		path value.String
	}{path: *value.NewString(name)}
	implied.list[0] = catalog.Parameter{Name: "path", Value: &implied.path, Origin: catalog.Origin{Kind: catalog.Implied}}
	return implied.list[:], nil
}

// impliedAttributes takes names and texts by turns.
func impliedAttributes(pairs ...string) catalog.Parameters {
	implied := make(catalog.Parameters, len(pairs)/2)
	for n := range implied {
		implied[n] = catalog.Parameter{
			Name: pairs[2*n], Value: value.NewString(pairs[2*n+1]), Origin: catalog.Origin{Kind: catalog.Implied},
		}
	}
	return implied
}

func hasSomeText(v value.Value) bool { return strings.Trim(rubytext.ToS(v), "\n") != "" }

// acceptFileEnsure takes any word that it does not know as the target of a link.
func acceptFileEnsure(i *natives.Instance, v value.Value) (value.Value, error) {
	if word, known := findWord("file directory present absent link false=absent", rubytext.ToS(v)); known {
		return word, nil
	}
	if !hasSomeText(v) {
		return nil, errors.New("invalid value; valid values are absent, file, present, directory, link, or a link's target")
	}
	if i.Resource.Parameters.Value("target") == nil {
		i.Values.Set(catalog.Parameter{Name: "target", Value: v})
	}
	return value.Symbol("link"), nil
}

func acceptFileMode(_ *natives.Instance, v value.Value) (value.Value, error) {
	mode, ok := value.Text(v)
	if !ok {
		return nil, errors.New("the file mode must be a string, such as '0644'")
	}
	if len(mode) <= 4 && rubytext.IsDigits(mode) && !strings.ContainsAny(mode, "89") {
		return v, nil
	}
	if !textMatches(`^(0?[0-7]{1,4}|[ugoa]*[-=+][-=+rstwxXugo]*(,[ugoa]*[-=+][-=+rstwxXugo]*)*)$`, mode) {
		return nil, errors.New("the file mode is invalid; give octal digits, such as '0644', or symbols, such as 'u=rw,g+r'")
	}
	return v, nil
}

func acceptBackup(_ *natives.Instance, v value.Value) (value.Value, error) {
	switch backup := firstOf(v).(type) {
	case value.Bool, *value.String:
		switch rubytext.ToS(backup) {
		case "false":
			return value.Bool(false), nil
		case "true":
			return value.NewString(".puppet-bak"), nil
		}
		return backup, nil
	}
	return nil, errors.New("it must be a boolean, the name of a filebucket, or a suffix that starts with a dot")
}

func isIgnoreList(v value.Value) bool {
	switch v.(type) {
	case *value.String, *value.Array:
		return true
	}
	return v == value.Bool(false)
}

func acceptFileSource(i *natives.Instance, v value.Value) (value.Value, error) {
	source, ok := value.Text(v)
	if !ok {
		return nil, errNotString
	}
	if strings.HasPrefix(source, "puppet:///") || isAbsoluteOnNode(i, source) {
		return v, nil
	}
	scheme, rest, found := strings.Cut(source, ":")
	switch {
	case !found || strings.ContainsAny(scheme, "/?#"):
		return nil, errors.New("cannot use relative URLs; give an absolute path or a URL")
	case rest != "" && !strings.HasPrefix(rest, "/") && !strings.HasPrefix(rest, "?"):
		return nil, errors.New("cannot use opaque URLs")
	case !slices.Contains([]string{"file", "puppet", "http", "https"}, strings.ToLower(scheme)):
		return nil, errors.New("a source URL must be of type file, puppet, http or https")
	}
	if authority, has := strings.CutPrefix(rest, "//"); has {
		if end := strings.IndexAny(authority, "/?#"); end >= 0 {
			authority = authority[:end]
		}
		if !isURLAuthority(authority) {
			return nil, errors.New("could not understand the source URL's host")
		}
	}
	return v, nil
}

func isURLAuthority(text string) bool {
	const plain = `(?:%\h\h|[-\w.~!$&'()*+,;=])`
	return textMatches(`\A(?:(?:`+plain+`|:)*@)?(?:\[[^\]]+\]|`+plain+`*)(?::\d*)?\z`, text)
}

func checkFileResource(i *natives.Instance, compat int) error {
	hasContent, hasSource := i.Values.Value("content") != nil, i.Values.Value("source") != nil
	hasTarget := value.Truthy(i.Values.Value("target"))
	if hasContent && hasSource || hasTarget && (hasContent || hasSource) {
		return errors.New("you cannot specify more than one of content, source, target")
	}
	if !hasSource && i.Values.Value("recurse") == value.Symbol("remote") {
		return errors.New("you cannot specify a remote recursion without a source")
	}
	checksum := i.Values.Value("checksum")
	if checksum == nil {
		checksum = value.Symbol("sha256")
	}
	if isUnknown(checksum) || !value.Truthy(checksum) {
		return nil
	}
	kind := rubytext.ToS(checksum)
	digits := checksumDigits(kind)
	switch {
	case kind == "none" && hasSource:
		return errors.New("you cannot specify source when using checksum 'none'")
	case hasContent && digits == "", hasContent && kind == "etag" && compat < 8:
		return fmt.Errorf("you cannot specify content when using checksum '%s'", kind)
	}
	sum := firstOf(i.Values.Value("checksum_value"))
	if value.Truthy(sum) && !isUnknown(sum) && digits != "" && !stringMatches(`^\h{`+digits+`}$`, sum) {
		return refuseAttribute("checksum_value", "it is not a valid checksum of type "+kind)
	}
	return nil
}

// checksumDigits says how many hexadecimal digits a kind of checksum has, or "" if it is not computed from content.
func checksumDigits(kind string) string {
	switch kind {
	case "md5", "md5lite":
		return "32"
	case "sha1", "sha1lite":
		return "40"
	case "sha224":
		return "56"
	case "sha256", "sha256lite":
		return "64"
	case "sha384":
		return "96"
	case "sha512":
		return "128"
	case "etag":
		return "32,64"
	}
	return ""
}

func fileRelations(i *natives.Instance) ([]natives.Relation, error) {
	relations := make([]natives.Relation, 0, 3)
	for folder := parentFolder(i.Text("path")); folder != ""; folder = parentFolder(folder) {
		if i.Peers.Find("file", folder) != nil {
			relations = append(relations, natives.Relation{Type: "file", Title: folder})
			break
		}
	}
	relations = comeAfter(relations, "file", i.Values.Value("target"))
	for _, owner := range [...]struct{ attribute, typeName string }{{"owner", "user"}, {"group", "group"}} {
		if name, ok := value.Text(firstOf(i.Values.Value(owner.attribute))); ok && !rubytext.IsDigits(name) {
			relations = append(relations, natives.Relation{Type: owner.typeName, Title: name})
		}
	}
	// The bucket may be declared later than the file, so it cannot be sought any sooner.
	bucket, named := value.Text(i.Values.Value("backup"))
	if named && bucket != "puppet" && !strings.HasPrefix(bucket, ".") && i.Peers.Find("filebucket", bucket) == nil {
		return relations, refuseAttribute("backup", "could not find a filebucket of that name")
	}
	return relations, nil
}

func filebucketResource() *natives.ResourceType {
	return &natives.ResourceType{Name: "filebucket", Attributes: declareAttributes("server port",
		keyAttribute("name", nil),
		checkedAttribute("path", func(i *natives.Instance, v value.Value) (value.Value, error) {
			switch v.(type) {
			case *value.String, *value.Array:
				return acceptAbsolutePath(i, v)
			}
			return v, nil
		}),
	)}
}

func tidyResource() *natives.ResourceType {
	return &natives.ResourceType{
		Name: "tidy", KeysMayRepeat: true,
		Attributes: declareAttributes("backup",
			keyAttribute("path", acceptString),
			checkedAttribute("recurse", func(i *natives.Instance, v value.Value) (value.Value, error) {
				_, isInteger := v.(value.Int)
				if _, isWord := findWord("true false inf", rubytext.ToS(v)); isWord || isInteger {
					return v, nil
				}
				return acceptCount("it must be true, false, inf or a number", `^\d+$`)(i, v)
			}),
			checkedAttribute("max_files", acceptMatch("it must be a number", `^[0-9]+$`)),
			checkedAttribute("matches", func(i *natives.Instance, v value.Value) (value.Value, error) {
				if recurse := i.Values.Value("recurse"); !isUnknown(recurse) && textMatches(`\A(0*|false)\z`, rubytext.ToS(recurse)) {
					return nil, errors.New("tidy can't use matches with recurse 0, false, or undef")
				}
				return v, nil
			}),
			checkedAttribute("age", acceptQuantity("smhdw")),
			checkedAttribute("size", acceptQuantity("bkmgt")),
			checkedAttribute("type", acceptWord("atime mtime ctime")),
			checkedAttribute("rmdirs", acceptBoolean),
		),
	}
}

// acceptQuantity takes digits and a word that starts with one of the units.
// Without a unit only one digit will do, because Puppet takes the last of several for the unit.
func acceptQuantity(units string) acceptor {
	return func(_ *natives.Instance, v value.Value) (value.Value, error) {
		if !stringMatches(`^(\d|\d+(?i:[`+units+`])\w*)$`, v) {
			return nil, fmt.Errorf("it must be a string of digits and a unit, one of %s",
				strings.Join(strings.Split(units, ""), ", "))
		}
		return v, nil
	}
}
