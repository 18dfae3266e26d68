name: hanbun
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9.18
  - charset-normalizer>=3.4
  - filelock>=3.20
  - ipykernel>=6.29
  - ipywidgets>=8.1
  - jupyterlab>=4.2
  - mistune>=3
  - plotly>=6
  - psutil>=6
  - segno>=1.6
  - voila>=0.5.11,<0.6
  - nbval>=0.11
  - pytest>=8
  - pip
  - pip:
      - -e .
