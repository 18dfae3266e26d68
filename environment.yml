name: hanbun
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9.18
  - charset-normalizer>=3.4
  - cloudpickle>=3
  - filelock>=3.20
  - ipykernel>=6.29
  - ipywidgets>=8.1
  - jupyter_server>=2.4
  - jupyterlab>=4.2
  - mistune>=3
  - nbformat>=5.7
  - plotly>=6
  - psutil>=6
  - segno>=1.6
  - tornado>=6.2
  - traitlets>=5.6
  - voila>=0.5.11,<0.6
  - nbval>=0.11
  - pytest>=8
  - pip
  - pip:
      - -e .
