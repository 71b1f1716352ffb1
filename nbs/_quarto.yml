project:
  type: website
  output-dir: _docs
  render: ["*.ipynb", "!tests/"]

format:
  html:
    theme: cosmo
    toc: true
    code-fold: false
    code-overflow: wrap
    grid: { body-width: 1100px }
    # nbdev's "source" links lead nowhere until git_url is set under [tool.nbdev] in pyproject.toml.
    include-in-header: { text: '<style>a[href*="./blob/main/"] { display: none }</style>' }

website:
  title: carnd_nb
  sidebar:
    style: floating
    collapse-level: 1
    contents:
      - index.ipynb
      - auto: "0*.ipynb"
      - { section: Guides, contents: "guides/*" }
      - { section: Signs, contents: "signs/*" }
      - { section: Driving, contents: "driving/*" }
      - { section: Simulator, contents: "sim/*" }
      - { section: Workshop, contents: "workshop/*" }
      - { section: Learning, contents: "learn/*" }
      - { section: Runs and downloads, contents: "top/*" }
      - { section: Plumbing, contents: "core/*" }
      - { section: Command line, contents: "cli/*" }
